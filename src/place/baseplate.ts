type Triple = [number, number, number];

const axes = ([x, y, z]: Triple): string => `<X>${x}</X><Y>${y}</Y><Z>${z}</Z>`;

const UNROTATED = [0, 1, 2]
  .flatMap((row) => [0, 1, 2].map((column) => `<R${row}${column}>${Number(row === column)}</R${row}${column}>`))
  .join("");

const item = (className: string, name: string, properties: string[], children: string[] = []): string =>
  [
    `<Item class="${className}" referent="RBX${name}"><Properties><string name="Name">${name}</string>`,
    ...properties,
    "</Properties>",
    ...children,
    "</Item>",
  ].join("\n");

const slab = (position: Triple, size: Triple, grey: number): string[] => [
  '<bool name="Anchored">true</bool>',
  `<CoordinateFrame name="CFrame">${axes(position)}${UNROTATED}</CoordinateFrame>`,
  `<Vector3 name="size">${axes(size)}</Vector3>`,
  `<Color3uint8 name="Color3uint8">${0xff000000 + grey * 0x010101}</Color3uint8>`,
  '<token name="TopSurface">0</token>',
  '<token name="BottomSurface">0</token>',
];

/** An .rbxlx file with ground whose top is at height 0, and a spawn. Studio adds the services that it lacks. */
export function baseplateFile(): string {
  const ground = item("Part", "Baseplate", [
    ...slab([0, -8, 0], [2048, 16, 2048], 91),
    '<bool name="Locked">true</bool>',
  ]);
  const spawn = item("SpawnLocation", "SpawnLocation", [
    ...slab([0, 0.5, 0], [12, 1, 12], 163),
    '<int name="Duration">0</int>',
  ]);
  const lighting = item("Lighting", "Lighting", [
    '<float name="Brightness">3</float>',
    '<bool name="GlobalShadows">true</bool>',
    // ShadowMap.
    '<token name="Technology">3</token>',
  ]);
  return `<roblox version="4">\n${item("Workspace", "Workspace", [], [ground, spawn])}\n${lighting}\n</roblox>\n`;
}
