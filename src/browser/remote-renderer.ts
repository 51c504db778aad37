import { MeshrayError } from '../error.js';
import { holdEngine } from '../render/engine/idle.js';
import type { Frame } from '../render/frame.js';
import type { Shot } from '../render/pack/render.js';
import type { ShotOptions } from '../render/passes.js';
import type { Renderer } from '../render/renderer.js';
import { inSlices } from '../slices.js';
import { AssetLedger } from './assets.js';
import { coordinatorSource } from './generated/coordinator.js';
import type { Command, Reply, Request } from './messages.js';
import { startWorker } from './start-worker.js';

/** Whether the page's Content-Security-Policy has turned a worker away. */
let areWorkersRefused = false;

/** The page's end of the worker in workers/coordinator.ts. */
class Coordinator implements Renderer {
  private nextShot = 0;
  private readonly life = new AbortController();
  private readonly assets = new AssetLedger((ticket) => this.post({ kind: 'forget', ticket }));
  private readonly worker = startWorker(coordinatorSource, 'meshray', (cause, wasRefused) => {
    areWorkersRefused = wasRefused;
    this.life.abort(new MeshrayError(`the render worker stopped: ${cause}`));
  });

  get hasStopped(): boolean {
    return this.life.signal.aborted;
  }

  warmUp(threads: number): void {
    this.post({ kind: 'warmUp', threads });
  }

  keepWarm(): () => void {
    const hold = new AbortController();
    hold.signal.onabort = () => this.post({ kind: 'letGo' });
    this.post({ kind: 'keepWarm' });
    return () => hold.abort();
  }

  async *run(shot: Shot, { signal, finish, onProgress, ...options }: ShotOptions): AsyncGenerator<Frame> {
    const { port1: port, port2 } = new MessageChannel();
    const command = (name: Command): void => port.postMessage(name);
    const closed = new AbortController();
    const when = (event: AbortSignal | undefined, act: (reason: unknown) => void): void => {
      if (event?.aborted) act(event.reason);
      else event?.addEventListener('abort', () => act(event.reason), { signal: closed.signal });
    };
    let waiting: { resolve(frame?: Frame): void; reject(reason: unknown): void } | undefined;
    const close = (reason?: unknown): void => {
      command('close');
      port.close();
      closed.abort(reason);
      waiting?.reject(reason);
    };
    const receive = (reply: Reply): void => {
      if (reply.kind === 'progress') onProgress?.(reply.fraction);
      else if (reply.kind === 'failure')
        throw reply.isMeshrayError ? new MeshrayError(reply.error.message) : reply.error;
      else waiting?.resolve(reply.kind === 'frame' ? reply.frame : undefined);
    };
    port.onmessage = ({ data }) => {
      try {
        receive(data);
      } catch (error) {
        close(error);
      }
    };

    try {
      signal?.throwIfAborted();
      const id = this.nextShot++;
      const sending = this.assets.send(
        shot,
        (batch) => this.post({ kind: 'batch', id, batch }),
        (parcel) => this.post({ kind: 'shot', id, parcel, options, port: port2 }, [port2]),
      );
      await inSlices(sending, signal).catch((error) => {
        this.post({ kind: 'drop', id });
        throw error;
      });
      when(finish, () => command('finish'));
      when(signal, close);
      when(this.life.signal, close);
      while (true) {
        closed.signal.throwIfAborted();
        command('next');
        const frame = await new Promise<Frame | undefined>((resolve, reject) => (waiting = { resolve, reject }));
        if (!frame) return;
        yield frame;
      }
    } finally {
      close();
    }
  }

  private post(request: Request, transfer: Transferable[] = []): void {
    this.worker.postMessage(request, transfer);
  }
}

let coordinator: Coordinator | undefined;

function connect(): Coordinator {
  if (!coordinator || coordinator.hasStopped) coordinator = new Coordinator();
  return coordinator;
}

/** Has one worker, started on first use, do all of a page's rendering. Where none is allowed, the page does it. */
export const remoteRenderer: Renderer = {
  async *run(shot, options) {
    try {
      if (!areWorkersRefused) return yield* connect().run(shot, options);
    } catch (error) {
      if (!areWorkersRefused) throw error;
    }
    yield* (await import('../render/renderer.js')).localRenderer.run(shot, options);
  },
  warmUp: (threads) => connect().warmUp(threads),
  keepWarm() {
    const holds = [connect().keepWarm(), holdEngine()];
    return () => {
      for (const letGo of holds) letGo();
    };
  },
};
