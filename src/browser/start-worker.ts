/** Each worker's script is embedded as text, so that no bundler or host has a file to lose. */
export function startWorker(
  source: string,
  name: string,
  onFailure: (cause: string, wasRefused: boolean) => void,
): Worker {
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(url, { name });
  URL.revokeObjectURL(url);
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    // A script that was never loaded gives an event with no message.
    onFailure(
      event.message ?? 'it could not start. A Content-Security-Policy must allow "worker-src blob:"',
      !event.message,
    );
  };
  return worker;
}
