// Writers of FBX, COLLADA and USD. A shape has `vertices` and `faces`, each a list of lists.
import { deflateSync, gunzipSync } from 'node:zlib';

export interface Shape {
  vertices: number[][];
  faces: number[][];
}

type Value = string | number | Float64Array | Int32Array | Uint8Array;
/** A name, its values and any children. */
export type FbxRecord = [string, Value[], FbxRecord[]?];

export const properties = (...rows: Value[][]): FbxRecord => [
  'Properties70',
  [],
  rows.map(([name, type, ...values]) => ['P', [name, type, '', 'A', ...values]]),
];

type FbxExtras = Partial<
  Record<'settings' | 'model' | 'links', Value[][]> & Record<'geometry' | 'objects', FbxRecord[]>
>;

/** Geometry 1, in model 2. `links` are more connections, each a child, its parent and any property. */
export function fbxRecords(
  { vertices, faces }: Shape,
  { settings = [], geometry = [], model = [], objects = [], links = [] }: FbxExtras = {},
): FbxRecord[] {
  const corners = faces.flatMap((face) => face.map((vertex, at) => (at === face.length - 1 ? ~vertex : vertex)));
  const mesh: FbxRecord[] = [
    ['Vertices', [Float64Array.from(vertices.flat())]],
    ['PolygonVertexIndex', [Int32Array.from(corners)]],
  ];
  const connections: Value[][] = [[2, 0], [1, 2], ...links];
  return [
    ['FBXHeaderExtension', [], [['FBXVersion', [7400]]]],
    ['GlobalSettings', [], [properties(...settings)]],
    [
      'Objects',
      [],
      [
        ['Geometry', [1, 'Geometry::shape', 'Mesh'], [...mesh, ...geometry]],
        ['Model', [2, 'Model::part one', 'Mesh'], [properties(...model)]],
        ...objects,
      ],
    ],
    ['Connections', [], connections.map((link) => ['C', [link.length > 2 ? 'OP' : 'OO', ...link]])],
  ];
}

export function textFbx(records: FbxRecord[]): string {
  const write = ([name, values, children]: FbxRecord, indent: string): string => {
    const written = values.map((value) => {
      if (value instanceof Uint8Array) return `,\n"${Buffer.from(value).toString('base64')}"`;
      if (typeof value === 'object') return `*${value.length} {\n${indent}\ta: ${value}\n${indent}}`;
      return typeof value === 'string' ? `"${value}"` : value;
    });
    const body = children && ` {\n${children.map((child) => write(child, `${indent}\t`)).join('')}${indent}}`;
    return `${indent}${name}: ${written.join(', ')}${body ?? ''}\n`;
  };
  return `; FBX 7.4.0 project file\n${records.map((record) => write(record, '')).join('')}`;
}

const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** `pack` compresses each array. */
export function binaryFbx(records: FbxRecord[], pack: (bytes: Uint8Array) => Uint8Array = deflateSync): Buffer {
  const encode = (value: Value): Uint8Array[] => {
    if (typeof value === 'number') return [Buffer.from('D'), Buffer.from(Float64Array.of(value).buffer)];
    if (value instanceof Uint8Array) return [Buffer.from('R'), words(value.length), value];
    if (typeof value === 'string') {
      const text = Buffer.from(value.replace(/^(\w+)::(.*)/, '$2\0\x01$1'));
      return [Buffer.from('S'), words(text.length), text];
    }
    const packed = pack(new Uint8Array(value.buffer));
    return [Buffer.from(value instanceof Int32Array ? 'i' : 'd'), words(value.length, 1, packed.length), packed];
  };
  const pieces: Uint8Array[] = [];
  let offset = 0;
  const add = (...more: Uint8Array[]) => {
    for (const piece of more) offset += piece.length;
    pieces.push(...more);
  };
  const write = ([name, values, children]: FbxRecord) => {
    const data = Buffer.concat(values.flatMap(encode));
    const header = words(0, values.length, data.length);
    add(header, Buffer.of(name.length), Buffer.from(name), data);
    for (const child of children ?? []) write(child);
    if (children) add(Buffer.alloc(13));
    header.writeUInt32LE(offset);
  };
  add(Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(7400));
  for (const record of records) write(record);
  add(Buffer.alloc(13 + 160));
  return Buffer.concat(pieces);
}

export const source = (id: string, values: (number | string)[], stride: number, kind = 'float'): string =>
  `<source id="${id}"><${kind}_array>${values.join(' ')}</${kind}_array>
<technique_common><accessor stride="${stride}"/></technique_common></source>`;

export const vertexInput = '<input semantic="VERTEX" source="#corners" offset="0"/>';

/** The geometry is "#shape", and its faces' material is "skin". */
export function collada(
  { vertices, faces }: Shape,
  {
    asset = '',
    libraries = '',
    nodes = '<node id="part" name="part one"><instance_geometry url="#shape"/></node>',
    primitives = `<polylist material="skin" count="${faces.length}">${vertexInput}
<vcount>${faces.map(({ length }) => length).join(' ')}</vcount><p>${faces.flat().join(' ')}</p></polylist>`,
  } = {},
): string {
  return `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset>${asset}</asset>${libraries}
<library_geometries><geometry id="shape"><mesh>${source('positions', vertices.flat(), 3)}
<vertices id="corners"><input semantic="POSITION" source="#positions"/></vertices>
${primitives}</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">${nodes}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`;
}

export const usdMesh = ({ vertices, faces }: Shape, body = '', name = 'part'): string => `def Mesh "${name}"
{
    int[] faceVertexCounts = [${faces.map(({ length }) => length).join(', ')}]
    int[] faceVertexIndices = [${faces.flat().join(', ')}]
    point3f[] points = [${vertices.map((vertex) => `(${vertex.join(', ')})`).join(', ')}]
    ${body}
}
`;

export const usda = (prims: string, metadata = ''): string => `#usda 1.0\n(\n    ${metadata}\n)\n\n${prims}`;

/**
 * As OpenUSD 25.11's usdcat wrote it: z-up, in millimetres. "inside" refers to a class that holds a tetrahedron of
 * 1 by 2 by 3, and moves it 4.5 along x. "outside" has the default prim of other.usda as its payload.
 */
export const crate = gunzipSync(
  Buffer.from(
    `H4sIAAAAAAACA61UzWsTURCf3bx8NearptKqrRY92GKlJaCgh25Ioy3aNjRZqYrgNvvWLCa76+5G0lvEqwf/AcGrguDZkwcRvIh47MmjINZUil
bbJM6Gt+m29ugLM29nfr+ZnbdvJvnlpQmxMJOFEHTXXQL/Ze083/g0v5Kf9jHbSetHCaCc5DxE7p/Q5rT7xLM9ihLzBjq774BAF+/34CmUAZQj
rApgmFcOebLwnqK87/F5ML7nP/hzNab3OYR9ptCY2Xt854gjbsXMGXDBjeFLE2NwE2pGpq5aUKU2Na08NUVNtcEqSwa1QNUsVaag1+wQNE8bpl
rNltWKbFINwDJoSVVUasKyoptVsFcNuiBVKZhUocgoYXz9KLxdNC7apqRZFcmm/fDr/KIpY4xh6gY1bRVJul2m5rmaJUtgSKsVXZLBphhSprKp
azBPrTIoUoleRz6tZ/WaZltJEOY0Wb0Pk4auDsGPZKlm2XoVC7Zv3YYHkqlKK2pFtVdBpopUq9hnoEnSCmJlqaKkwdbvUQ0ttxmcRk2gDDJ7tH
f9cYeSSom4OML5ttqEhDZjHGzE8RfjnrhEbCMOJiPCchAyEIY7IUiOBSAPMC70Oa6IgN9w6hQ8RT0GL1FfAB71uPCh6zmMOiKshYDMwhQnDCZg
NCI4gWeF9TBM+RqBh44+lnBoQgLSg43jCUjW8WkIhhPAxeEVchvd6400JlhZ6d5BRh0kw4lijvPjYfwctMhvQrbCO/6fJLgZbUb571F/i3yLBr
cDX6PhLxEW2cf2uJvqo5NpANufD/5pkYTr/tzBNSBCqLWeasfW+ntv7moxRzqk1eY7XNtNGHMZb5yEIiqeb5FdrzPaOVTER0hvmJ45yk8g2NkO
MFdx8WpuobA7CI9Zi4+wvVBcmlu4skt4wW7drfzyXO7ajCf+NcPf78FzRZfyiE1vltn5THHWEw7vGH6D2YV8LuvFT7D5nmX/in8BQGefOy8FAA
A=`,
    'base64',
  ),
);

/** A model of each kind, with a texture at `path`. */
export function modelsWith(shape: Shape, path: string) {
  const objects: FbxRecord[] = [
    ['Material', [3, 'Material::m', ''], []],
    ['Texture', [4, 'Texture::', ''], [['FileName', [path]]]],
  ];
  const records = fbxRecords(shape, {
    objects,
    links: [
      [3, 2],
      [4, 3, 'DiffuseColor'],
    ],
  });
  const libraries = `<library_images><image id="i"><init_from>${path}</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique><phong><diffuse><texture texture="i"/></diffuse></phong>
</technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>`;
  const nodes = `<node><instance_geometry url="#shape"><bind_material><instance_material symbol="skin" target="#m"/>
</bind_material></instance_geometry></node>`;
  const material = `rel material:binding = </part/m>\ndef Material "m" {
def Shader "s" { token info:id = "UsdPreviewSurface"\ncolor3f inputs:diffuseColor.connect = </part/m/t.outputs:rgb> }
def Shader "t" { token info:id = "UsdUVTexture"\nasset inputs:file = @${path}@ } }`;
  return {
    'text.fbx': textFbx(records),
    'binary.fbx': binaryFbx(records),
    'a.dae': collada(shape, { libraries, nodes }),
    'a.usda': usda(usdMesh(shape, material)),
  };
}
