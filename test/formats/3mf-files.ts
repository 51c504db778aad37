// Writes 3MF packages and ZIP archives, with fflate as the independent writer.
import { zipSync } from 'fflate';
import { tetrahedron } from './samples.js';

export function zip(files, options = {}) {
  const entries = Object.entries(files).map(([path, content]) => [path, new Uint8Array(Buffer.from(content))]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-06-01', ...options }));
}

const schemas = 'http://schemas.microsoft.com/3dmanufacturing';

export const relationships = (target = '/3D/3dmodel.model') =>
  `<Relationships><Relationship Id="r" Target="${target}" Type="${schemas}/2013/01/3dmodel"/></Relationships>`;

export const package3mf = (model, files = {}) =>
  zip({ '_rels/.rels': relationships(), ...(model && { '3D/3dmodel.model': model }), ...files });

export const modelXml = (resources, build = '<item objectid="1"/>', attributes = '') => `<?xml version="1.0"?>
<model xmlns="${schemas}/core/2015/02" xmlns:m="${schemas}/material/2015/02" xmlns:p="${schemas}/production/2015/06" ${attributes}>
<resources>${resources}</resources>
<build>${build}</build>
</model>`;

/** `extras` has more attributes for each triangle. */
export const meshObject = (id, { shape = tetrahedron, extras = [], attributes = '' } = {}) => `
<object id="${id}" ${attributes}><mesh><vertices>
${shape.vertices.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`).join('\n')}
</vertices><triangles>
${shape.faces.map(([a, b, c], i) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${extras[i] ?? ''}/>`).join('\n')}
</triangles></mesh></object>`;

export const componentsObject = (id, ...components) =>
  `<object id="${id}"><components>${components.map((text) => `<component ${text}/>`).join('')}</components></object>`;

export const moved = (x, y = 0, z = 0) => `transform="1 0 0 0 1 0 0 0 1 ${x} ${y} ${z}"`;

/** Has each kind of property. Its texture is 3D/t.png. */
export const richModel = modelXml(
  `<m:pbmetallicdisplayproperties id="9"><m:pbmetallic name="a" metallicness="1" roughness="0.25"/></m:pbmetallicdisplayproperties>
<m:translucentdisplayproperties id="10"><m:translucent name="a" attenuation="1 2 3" refractiveindex="1.5 1.5 1.5"/></m:translucentdisplayproperties>
<basematerials id="2" displaypropertiesid="9"><base name="red" displaycolor="#FF0000"/><base name="blue" displaycolor="#0000FF80"/></basematerials>
<m:colorgroup id="3"><m:color color="#00FF00"/><m:color color="#FFFFFF80"/></m:colorgroup>
<m:texture2d id="4" path="/3D/t.png" tilestyleu="mirror" tilestylev="none"/>
<m:texture2dgroup id="5" texid="4"><m:tex2coord u="0" v="0.5"/><m:tex2coord u="1" v="1"/></m:texture2dgroup>
<m:compositematerials id="6" matid="2" matindices="0 1" displaypropertiesid="10"><m:composite values="1 3"/></m:compositematerials>
<m:multiproperties id="7" pids="2 3 5" blendmethods="mix multiply"><m:multi pindices="0 1 1"/></m:multiproperties>
${meshObject(1, { attributes: 'pid="6" pindex="0"', extras: ['pid="3" p1="0" p2="1" p3="1"', 'pid="5" p1="0" p2="1" p3="0"', 'pid="7" p1="0"'] })}
${componentsObject(8, `objectid="1" ${moved(5)}`, 'objectid="1"')}`,
  `<item objectid="8" ${moved(0, 1)}/>`,
  'unit="inch" requiredextensions="m"',
);

const metadata = (values) =>
  Object.entries(values)
    .map(([key, value]) => `<metadata key="${key}" value="${value}"/>`)
    .join('');

/** One mesh serves as a part in filament 2, a modifier, and a part in the object's filament 3, at x = 0, 100 and 10. */
export const bambuProject = {
  '3D/3dmodel.model': modelXml(
    componentsObject(5, ...[0, 100, 10].map((x) => `p:path="/3D/Objects/a.model" objectid="1" ${moved(x)}`)),
    '<item objectid="5"/>',
  ),
  '3D/Objects/a.model': modelXml(meshObject(1, { extras: ['paint_color="4"'] }), ''),
  'Metadata/project_settings.config': '{ "filament_colour": ["#FF0000", "#00FF00FF", "#0000FF"] }',
  'Metadata/model_settings.config': `<config><object id="5">${metadata({ name: 'boat', extruder: 3 })}
<part id="1" subtype="normal_part">${metadata({ name: 'hull', extruder: 2 })}</part>
<part id="1" subtype="modifier_part"/>
<part id="1" subtype="normal_part">${metadata({ extruder: 0 })}</part></object></config>`,
};

/** Its first face is half painted, its second and third are in extruder 2, and its last is a support blocker. */
export const prusaProject = {
  '3D/3dmodel.model': modelXml(
    meshObject(1, { extras: ['slic3rpe:mmu_segmentation="00C1"', '', '', 'slic3rpe:mmu_segmentation="4"'] }),
  ),
  'Metadata/Slic3r_PE.config': '; extruder_colour = "";"#00FF00";""\r\n; filament_colour = #FF0000;#FFFFFF;#0000FF\r\n',
  'Metadata/Slic3r_PE_model.config': `<config><object id="1">${metadata({ name: 'boat' })}
<volume firstid="0" lastid="0">${metadata({ volume_type: 'ModelPart' })}</volume>
<volume firstid="1" lastid="2">${metadata({ volume_type: 'ModelPart', extruder: 2 })}</volume>
<volume firstid="3" lastid="3">${metadata({ volume_type: 'SupportBlocker' })}</volume></object></config>`,
};

/** Three volumes share a mesh: one with a face painted, a plain one at x = 10, and a negative one at x = 100. */
export const prusa3Project = {
  '3D/3dmodel.model': modelXml(
    meshObject(1) +
      [2, 3, 4].map((id) => componentsObject(id, 'objectid="1"')).join('') +
      componentsObject(5, 'objectid="2"', `objectid="3" ${moved(10)}`, `objectid="4" ${moved(100)}`),
    '<item objectid="5"/>',
  ),
  'Metadata/PrusaSlicer3_project.json': JSON.stringify({
    objects: [
      {
        id: 5,
        object_settings: { extruder: 0 },
        volumes: [
          { id: 2, type: 'ModelPart' },
          { id: 3, type: 'ModelPart', volume_settings: { extruder: 1 } },
          { id: 4, type: 'NegativeVolume' },
        ],
      },
    ],
    config_containers: [
      {
        configuration: {
          project_settings: { extruder_colour: ['', '#00FF00'] },
          filament_settings: { filament_colour: ['#FF0000', '#FFFFFF'] },
        },
      },
    ],
  }),
  'Metadata/Slic3r_facets_annotation.json':
    '[{ "id": 2, "mmSegmentationFacets": [{ "triangle": 1, "dividing": "8" }] }]',
};
