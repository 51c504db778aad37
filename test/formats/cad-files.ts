// Writes STEP and IGES files whose shapes have known measures. The benchmarks use them too.

const real = (value: number): string => value.toFixed(4);
const reals = (values: number[]): string => values.map(real).join(',');

/**
 * An assembly named "rack" of `count` cylinders named "pin 0" and so on, of radius 1 and height 4, standing on z = 0 in
 * rows of 30 that are 3 apart. Each is orange, sRGB (1, 0.5, 0), with a blue top. With `isCapped`, each has a second
 * body of the same shape on top, which is green in even parts and red in odd ones.
 */
export function stepCylinders({ count = 1, isInches = false, isCapped = false } = {}): string {
  const lines: string[] = [];
  const add = (entity: string): string => `#${lines.push(`#${lines.length + 1}=${entity};`)}`;
  const point = (...at: number[]) => add(`CARTESIAN_POINT('',(${reals(at)}))`);
  const [up, across] = ['0.,0.,1.', '1.,0.,0.'].map((axis) => add(`DIRECTION('',(${axis}))`));
  const frame = (...at: number[]) => add(`AXIS2_PLACEMENT_3D('',${point(...at)},${up},${across})`);

  let length = add('(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.))');
  if (isInches) {
    const factor = add(`LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),${length})`);
    const exponents = add('DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)');
    length = add(`(CONVERSION_BASED_UNIT('INCH',${factor}) LENGTH_UNIT() NAMED_UNIT(${exponents}))`);
  }
  const angle = add('(NAMED_UNIT(*) PLANE_ANGLE_UNIT() SI_UNIT($,.RADIAN.))');
  const context = add(
    `(GEOMETRIC_REPRESENTATION_CONTEXT(3) GLOBAL_UNIT_ASSIGNED_CONTEXT((${angle},${length})) REPRESENTATION_CONTEXT('',''))`,
  );
  const application = add("APPLICATION_CONTEXT('automotive design')");
  const productContext = add(`PRODUCT_CONTEXT('',${application},'mechanical')`);
  const definitionContext = add(`PRODUCT_DEFINITION_CONTEXT('part definition',${application},'design')`);

  function product(name: string, representation: string): string {
    const formation = add(
      `PRODUCT_DEFINITION_FORMATION('','',${add(`PRODUCT('${name}','${name}','',(${productContext}))`)})`,
    );
    const definition = add(`PRODUCT_DEFINITION('design','',${formation},${definitionContext})`);
    add(`SHAPE_DEFINITION_REPRESENTATION(${add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${representation})`);
    return definition;
  }
  function styled(item: string, rgb: number[]): string {
    const fill = add(
      `FILL_AREA_STYLE('',(${add(`FILL_AREA_STYLE_COLOUR('',${add(`COLOUR_RGB('',${reals(rgb)})`)})`)}))`,
    );
    const side = add(`SURFACE_SIDE_STYLE('',(${add(`SURFACE_STYLE_FILL_AREA(${fill})`)}))`);
    return add(
      `STYLED_ITEM('',(${add(`PRESENTATION_STYLE_ASSIGNMENT((${add(`SURFACE_STYLE_USAGE(.BOTH.,${side})`)}))`)}),${item})`,
    );
  }
  function cylinder(base: number, rgb: number[]): string {
    const [low, high] = [base, base + 4].map((z) => {
      const vertex = add(`VERTEX_POINT('',${point(1, 0, z)})`);
      return add(`EDGE_CURVE('',${vertex},${vertex},${add(`CIRCLE('',${frame(0, 0, z)},1.)`)},.T.)`);
    });
    const bound = (edge: string, sense: string) =>
      add(`FACE_BOUND('',${add(`EDGE_LOOP('',(${add(`ORIENTED_EDGE('',*,*,${edge},${sense})`)}))`)},.T.)`);
    const face = (bounds: string[], surface: string, sense: string) =>
      add(`ADVANCED_FACE('',(${bounds}),${add(surface)},${sense})`);
    const side = face([bound(low, '.T.'), bound(high, '.F.')], `CYLINDRICAL_SURFACE('',${frame(0, 0, 0)},1.)`, '.T.');
    const bottom = face([bound(low, '.F.')], `PLANE('',${frame(0, 0, base)})`, '.F.');
    const top = face([bound(high, '.T.')], `PLANE('',${frame(0, 0, base + 4)})`, '.T.');
    const solid = add(`MANIFOLD_SOLID_BREP('',${add(`CLOSED_SHELL('',(${side},${bottom},${top}))`)})`);
    const styles = [styled(solid, rgb), styled(top, [0, 0, 1])];
    add(`MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(${styles}),${context})`);
    return solid;
  }

  const origin = frame(0, 0, 0);
  const places = Array.from({ length: count }, (_, index) => frame(3 * (index % 30), 3 * Math.floor(index / 30), 0));
  const rackShape = add(`SHAPE_REPRESENTATION('',(${origin},${places}),${context})`);
  const rack = product('rack', rackShape);
  for (const [index, place] of places.entries()) {
    const solids = [cylinder(0, [1, 0.5, 0]), ...(isCapped ? [cylinder(4, [index % 2, 1 - (index % 2), 0])] : [])];
    const shape = add(`ADVANCED_BREP_SHAPE_REPRESENTATION('',(${origin},${solids}),${context})`);
    const usage = add(`NEXT_ASSEMBLY_USAGE_OCCURRENCE('${index}','','',${rack},${product(`pin ${index}`, shape)},$)`);
    const move = add(`ITEM_DEFINED_TRANSFORMATION('','',${origin},${place})`);
    const relation = add(
      `(REPRESENTATION_RELATIONSHIP('','',${shape},${rackShape}) REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(${move}) SHAPE_REPRESENTATION_RELATIONSHIP())`,
    );
    add(`CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(${relation},${add(`PRODUCT_DEFINITION_SHAPE('','',${usage})`)})`);
  }
  return `ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));
ENDSEC;
DATA;
${lines.join('\n')}
ENDSEC;
END-ISO-10303-21;
`;
}

/** `count` red squares of side 2 on z = 0, as B-spline surfaces labelled "TILE", in rows of 30 that are 3 apart. */
export function igesSquares({ count = 1, isInches = false } = {}): string {
  const sections: Record<string, string[]> = { S: ['Squares'], G: [], D: [], P: [] };
  const fields = (...values: (string | number)[]) => values.map((value) => String(value).padStart(8)).join('');
  sections.G.push(
    '1H,,1H;,5Ha,b,c,1Hf,1Hs,1Hv,32,38,6,308,15,1Hp,1.,',
    `${isInches ? '1,2HIN' : '2,2HMM'},1,1.,15H20200101.000000,1.E-6,100.;`,
  );
  for (let index = 0; index < count; index++) {
    const [x, y] = [3 * (index % 30), 3 * Math.floor(index / 30)];
    const corners = [0, 1, 2, 3].map((corner) => `${reals([x + 2 * (corner % 2), y + 2 * (corner >> 1), 0])},`);
    const parameters = ['128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.,', ...corners, '0.,1.,0.,1.;'];
    const pointer = sections.D.length + 1;
    sections.D.push(
      fields(128, sections.P.length + 1, 0, 0, 0, 0, 0, 0, '00000000'),
      fields(128, 0, 2, parameters.length, 0, '', '', 'TILE', 0),
    );
    sections.P.push(...parameters.map((line) => line.padEnd(64) + fields(pointer)));
  }
  const numbered = (letter: string, number: number) => letter + String(number).padStart(7);
  sections.T = [Object.entries(sections).reduce((text, [letter, { length }]) => text + numbered(letter, length), '')];
  return Object.entries(sections)
    .flatMap(([letter, lines]) => lines.map((line, index) => `${line.padEnd(72)}${numbered(letter, index + 1)}\n`))
    .join('');
}
