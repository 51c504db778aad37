// A message copies all that it holds, while the kernel's cache knows a mesh, image or panorama by its identity. So
// each of these assets crosses to the worker once, and after that a numbered ticket stands for it.

import { cached, getOrMake } from '../cached.js';
import type { NormalizedInstance, NormalizedMesh } from '../render/pack/normalize.js';
import type { Shot } from '../render/pack/render.js';
import type { ResolvedMaterial } from '../scene/snapshot.js';
import type { Steps } from '../slices.js';

/** Some of a shot's instances. Cloning a million in one message would hold the page for seconds. */
export interface Batch {
  /** Each has tickets for its meshes, and the place of its materials in the parcel's `materialLists`. */
  instances: (Omit<NormalizedInstance, 'mesh' | 'rest' | 'materials'> & {
    mesh: number;
    rest?: number;
    materials: number;
  })[];
  newAssets: Map<number, unknown>;
}

/** The last of a shot's instances, and all else in it, with a ticket in place of each image. */
export interface Parcel extends Batch {
  shot: Omit<Shot, 'instances'>;
  materialLists: Materials[];
}

type Materials = readonly ResolvedMaterial[];

const BATCH_INSTANCES = 1000;
/** A batch also ends once its new meshes have this many corners. */
const BATCH_CORNERS = 1_000_000;

/** The page's record of what the worker has. */
export class AssetLedger {
  private readonly tickets = new WeakMap<object, number>();
  private readonly collected: FinalizationRegistry<number>;
  private nextTicket = 0;

  /** `onUnused` is called once the page has let go of an asset. */
  constructor(onUnused: (ticket: number) => void) {
    this.collected = new FinalizationRegistry(onUnused);
  }

  /** Posts any batches, and then the parcel. If posting throws, nothing in that message counts as sent. */
  *send({ instances, ...shot }: Shot, postBatch: (batch: Batch) => void, post: (parcel: Parcel) => void): Steps<void> {
    const lists = new Map<Materials, number>();
    const unsent = new Map<object, number>();
    const ticketFor = (asset: object): number =>
      this.tickets.get(asset) ?? getOrMake(unsent, asset, () => this.nextTicket++);
    const newAssets = () => new Map([...unsent].map(([asset, ticket]) => [ticket, asset]));
    let batch: Batch['instances'] = [];
    let corners = 0;
    for (const instance of instances) {
      if (batch.length === BATCH_INSTANCES || corners > BATCH_CORNERS) {
        postBatch({ instances: batch, newAssets: newAssets() });
        this.record(unsent);
        [batch, corners] = [[], 0];
        yield;
      }
      const { mesh, rest, materials } = instance;
      if (!this.tickets.has(mesh) && !unsent.has(mesh)) corners += mesh.triangles.length;
      const list = getOrMake(lists, materials, () => lists.size);
      batch.push({ ...instance, mesh: ticketFor(mesh), rest: rest && ticketFor(rest), materials: list });
    }
    const rest = swapImages({ shot, materialLists: [...lists.keys()] }, ticketFor);
    post({ ...rest, instances: batch, newAssets: newAssets() });
    this.record(unsent);
  }

  private record(sent: Map<object, number>): void {
    for (const [asset, ticket] of sent) {
      this.tickets.set(asset, ticket);
      this.collected.register(asset, ticket);
    }
    sent.clear();
  }
}

/** The worker's copies. */
export class AssetStore {
  private readonly assets = new Map<number, unknown>();
  /** By the number of their shot. */
  private readonly batches = new Map<number, Batch['instances'][]>();

  keep(id: number, { instances, newAssets }: Batch): void {
    for (const [ticket, asset] of newAssets) this.assets.set(ticket, asset);
    getOrMake(this.batches, id, () => []).push(instances);
  }

  unpack(id: number, parcel: Parcel): Shot {
    this.keep(id, parcel);
    const { shot, materialLists } = swapImages(parcel, (ticket: number) => this.assets.get(ticket));
    const meshOf = (ticket: number) => this.assets.get(ticket) as NormalizedMesh;
    const instances = (this.batches.get(id) ?? []).flat().map((instance) => ({
      ...instance,
      mesh: meshOf(instance.mesh),
      rest: instance.rest === undefined ? undefined : meshOf(instance.rest),
      materials: materialLists[instance.materials],
    }));
    this.drop(id);
    return { ...shot, instances };
  }

  drop(id: number): void {
    this.batches.delete(id);
  }

  forget(ticket: number): void {
    this.assets.delete(ticket);
  }
}

type Imagery = Pick<Parcel, 'shot' | 'materialLists'>;

/** A copy with each image replaced. Materials that were shared stay so, and are still packed only once. */
function swapImages<From>({ shot, materialLists }: Imagery, swap: (asset: From) => unknown): Imagery {
  const swapImage = <Holder>(holder: Holder): Holder => {
    const image = (holder as { image?: From } | undefined)?.image;
    return image === undefined ? holder : { ...holder, image: swap(image) };
  };
  const swapTextures = cached(
    (material: ResolvedMaterial) =>
      Object.fromEntries(Object.entries(material).map(([key, value]) => [key, swapImage(value)])) as ResolvedMaterial,
  );
  return {
    shot: { ...shot, lights: shot.lights.map(swapImage) },
    materialLists: materialLists.map((materials) => materials.map((one) => swapTextures(one))),
  };
}
