// A message copies all that it holds, while the kernel's cache knows a mesh, image or panorama by its identity. So
// each of these assets crosses to the worker once, and after that a numbered ticket stands for it.
import { cached } from '../cached.js';
import type { Shot } from '../render/pack/render.js';
import type { ResolvedMaterial } from '../scene/snapshot.js';

export interface Parcel {
  /** Has a ticket in place of each asset. */
  shot: Shot;
  newAssets: Map<number, unknown>;
}

/** The page's record of what the worker has. */
export class AssetLedger {
  private readonly tickets = new WeakMap<object, number>();
  private readonly collected: FinalizationRegistry<number>;
  private nextTicket = 0;

  /** `onUnused` is called once the page has let go of an asset. */
  constructor(onUnused: (ticket: number) => void) {
    this.collected = new FinalizationRegistry(onUnused);
  }

  /** If `post` throws, nothing counts as sent. */
  send(shot: Shot, post: (parcel: Parcel) => void): void {
    const newAssets = new Map<number, object>();
    const ticketFor = cached((asset: object) => {
      const ticket = this.tickets.get(asset) ?? this.nextTicket++;
      if (!this.tickets.has(asset)) newAssets.set(ticket, asset);
      return ticket;
    });
    post({ shot: swapAssets(shot, ticketFor), newAssets });
    for (const [ticket, asset] of newAssets) {
      this.tickets.set(asset, ticket);
      this.collected.register(asset, ticket);
    }
  }
}

/** The worker's copies. */
export class AssetStore {
  private readonly assets = new Map<number, unknown>();

  unpack({ shot, newAssets }: Parcel): Shot {
    for (const [ticket, asset] of newAssets) this.assets.set(ticket, asset);
    return swapAssets(shot, (ticket: number) => this.assets.get(ticket));
  }

  forget(ticket: number): void {
    this.assets.delete(ticket);
  }
}

/** Copies a shot with each asset replaced. Materials that were shared stay so, and are still packed only once. */
function swapAssets<From>(shot: Shot, swap: (asset: From) => unknown): Shot {
  const swapImage = <Holder>(holder: Holder): Holder => {
    const image = (holder as { image?: From } | undefined)?.image;
    return image === undefined ? holder : { ...holder, image: swap(image) };
  };
  const swapTextures = cached((material: ResolvedMaterial) =>
    Object.fromEntries(Object.entries(material).map(([key, value]) => [key, swapImage(value)])),
  );
  const swapMaterials = cached((materials: readonly ResolvedMaterial[]) => materials.map((one) => swapTextures(one)));
  const instances: unknown = shot.instances.map((instance) => ({
    ...instance,
    mesh: swap(instance.mesh as From),
    rest: instance.rest === undefined ? undefined : swap(instance.rest as From),
    materials: swapMaterials(instance.materials),
  }));
  return { ...shot, lights: shot.lights.map(swapImage), instances: instances as Shot['instances'] };
}
