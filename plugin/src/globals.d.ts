/// <reference types="@rbxts/types/plugin" />

/** Compiles without running. In a playtest it throws or returns nothing, unless the place allows it on the server. */
declare function loadstring(source: string, chunkName?: string): LuaTuple<[Callback | undefined, string | undefined]>;
declare function getfenv(level: number): Record<string, unknown>;
declare function setfenv(target: Callback, environment: object): void;

// Roblox documents acoustic absorption, and the typings lack it.
interface PhysicalProperties {
  readonly AcousticAbsorption: number;
}
interface PhysicalPropertiesConstructor {
  new (...values: [number, number, number, number, number, number]): PhysicalProperties;
}

// Roblox documents these, and the typings lack them.
interface PluginGui {
  Title: string;
}
interface StudioService {
  readonly ActiveScript: Instance | undefined;
}
interface PluginToolbarButton {
  ClickableWhenViewportHidden: boolean;
}
