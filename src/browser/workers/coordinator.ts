// The worker that renders for a page. It owns the kernel's memory, and starts helpers if it may share that.
import { MeshrayError } from '../../error.js';
import type { Frame } from '../../render/frame.js';
import { usePlatform } from '../../render/platform.js';
import { localRenderer } from '../../render/renderer.js';
import { AssetStore } from '../assets.js';
import type { Command, Reply, Request, ShotRequest } from '../messages.js';
import { threads } from '../threads.js';

usePlatform(threads);

const assets = new AssetStore();
const holds: (() => void)[] = [];

self.onmessage = ({ data: request }: MessageEvent<Request>) => {
  if (request.kind === 'shot') serveShot(request);
  else if (request.kind === 'batch') assets.keep(request.id, request.batch);
  else if (request.kind === 'drop') assets.drop(request.id);
  else if (request.kind === 'forget') assets.forget(request.ticket);
  else if (request.kind === 'warmUp') localRenderer.warmUp(request.threads);
  else if (request.kind === 'keepWarm') holds.push(localRenderer.keepWarm());
  else holds.pop()?.();
};

function serveShot({ id, parcel, options, port }: ShotRequest): void {
  const reply = (message: Reply, transfer: Transferable[] = []): void => port.postMessage(message, transfer);
  const [stop, finish] = [new AbortController(), new AbortController()];
  const frames = localRenderer.run(assets.unpack(id, parcel), {
    ...options,
    signal: stop.signal,
    finish: finish.signal,
    onProgress: (fraction) => reply({ kind: 'progress', fraction }),
  });

  const commands: Record<Command, () => unknown> = {
    async next() {
      try {
        const { done, value: frame } = await frames.next();
        if (done) reply({ kind: 'end' });
        else reply({ kind: 'frame', frame }, buffersOf(frame));
      } catch (error) {
        reply({ kind: 'failure', error: error as Error, isMeshrayError: error instanceof MeshrayError });
      }
    },
    finish: () => finish.abort(),
    close() {
      stop.abort();
      port.close();
      return frames.return(undefined);
    },
  };
  port.onmessage = ({ data }: MessageEvent<Command>) => commands[data]();
}

function buffersOf(frame: Frame): Transferable[] {
  return Object.values({ ...frame, ...frame.passes }).flatMap((value) =>
    ArrayBuffer.isView(value) ? [value.buffer] : [],
  );
}
