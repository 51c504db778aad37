import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { onExit } from 'signal-exit';
import { MeshrayError } from '../error.js';

const alternatives = 'or save an .apng or a .gif, which need nothing else';
const keptLogLength = 2000;

/** The first of `wanted` that the ffmpeg on the path was built with. */
export async function findEncoder(wanted: readonly string[], ending: string): Promise<string> {
  const { stdout } = await promisify(execFile)('ffmpeg', ['-hide_banner', '-encoders']).catch((error) => {
    const why =
      error.code === 'ENOENT'
        ? 'there is none on the path'
        : `it failed to start (${lastLines(error.stderr || error.message)})`;
    throw new MeshrayError(`saving .${ending} needs ffmpeg, and ${why}. Install it, ${alternatives}.`, {
      cause: error,
    });
  });
  const encoder = wanted.find((name) => stdout.includes(` ${name} `));
  if (encoder) return encoder;
  throw new MeshrayError(
    `saving .${ending} needs an ffmpeg with ${wanted.join(' or ')}. Install a fuller build, ${alternatives}.`,
  );
}

/** Runs ffmpeg to its end, feeding it no faster than it reads. It is stopped if `input` fails or this process exits. */
export async function runFfmpeg(args: readonly string[], input: AsyncIterable<Uint8Array>): Promise<void> {
  const child = spawn('ffmpeg', ['-hide_banner', '-loglevel', 'error', ...args], { stdio: ['pipe', 'ignore', 'pipe'] });
  const stop = () => void child.kill('SIGKILL');
  const stopWatchingExit = onExit(stop);
  let log = '';
  child.stderr.on('data', (text) => {
    log = (log + text).slice(-keptLogLength);
  });
  // A broken pipe means that ffmpeg has failed, and its log says why.
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').catch((error: Error) => [error.message]);
  try {
    let isCutShort = false;
    for await (const bytes of input) {
      isCutShort = await new Promise((resolve) => child.stdin.write(bytes, (error) => resolve(Boolean(error))));
      if (isCutShort) break;
    }
    child.stdin.end();
    const [status, signal] = await ended;
    // ffmpeg 5 can log that it failed to finish the file, on a full disk, and still exit with 0.
    if (status === 0 && !isCutShort && !/error (writing|closing)/i.test(log)) return;
    throw new MeshrayError(`ffmpeg failed: ${lastLines(log) || `it ended with ${signal ?? status}`}`);
  } finally {
    stop();
    await ended;
    stopWatchingExit();
  }
}

const lastLines = (log: string) => log.trim().split(/\r?\n/).slice(-3).join('; ');
