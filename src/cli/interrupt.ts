import { note } from './report.js';

/** The shell's status for a command that Ctrl-C stopped. */
const interruptedStatus = 130;

/** npm passes on a Ctrl-C that the terminal has already sent, so two within this many milliseconds are one. */
const echoTime = 250;

/** Runs `work` with a signal that Ctrl-C aborts, and exits once it has wound up. A second Ctrl-C exits at once. */
export async function finishOnInterrupt(work: (finish: AbortSignal) => Promise<void>): Promise<void> {
  const finish = new AbortController();
  const onInterrupt = () => {
    if (!finish.signal.aborted) {
      note('Finishing this pass. Ctrl-C again quits without saving.');
      finish.abort(performance.now());
    } else if (performance.now() - finish.signal.reason > echoTime) process.exit(interruptedStatus);
  };
  process.on('SIGINT', onInterrupt);
  try {
    await work(finish.signal);
  } finally {
    process.off('SIGINT', onInterrupt);
  }
  if (finish.signal.aborted) process.exit(interruptedStatus);
}
