/**
 * Lends out a WebAssembly decoder, to one job at a time. A job that throws has left it mid-call, with its memory never
 * to be freed, so that instance is dropped and the next job starts another.
 */
export function restartable<Instance>(start: () => Promise<Instance>) {
  let idle: Instance | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  const ignore = () => {};
  return <Result>(job: (instance: Instance) => Result): Promise<Result> => {
    const done = queue.then(async () => {
      const instance = idle ?? (await start());
      idle = undefined;
      const result = job(instance);
      idle = instance;
      return result;
    });
    queue = done.then(ignore, ignore);
    return done;
  };
}
