/** Not caused by the file that was to be decoded, so never a reason to go on without it. */
export class StartError extends Error {}

/**
 * Lends out a WebAssembly decoder, for one use at a time. A use that throws has left it mid-call, with its memory never
 * to be freed, so that instance is dropped and the next use starts another.
 */
export function restartable<Instance>(start: () => Promise<Instance>) {
  let idle: Instance | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  const explain = (cause: Error) => {
    throw new StartError(`a decoder could not start: ${cause.message}`, { cause });
  };
  const ignore = () => {};
  return <Result>(use: (instance: Instance) => Result): Promise<Result> => {
    const done = queue.then(async () => {
      const instance = idle ?? (await start().catch(explain));
      idle = undefined;
      const result = use(instance);
      idle = instance;
      return result;
    });
    queue = done.then(ignore, ignore);
    return done;
  };
}
