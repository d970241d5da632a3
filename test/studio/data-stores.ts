// The memory behind one window's data stores. Names and keys are JSON strings.

import type { HostFunction } from "./vm.ts";

type Version = [about: string, value: string | null];

const byWindow = new WeakMap<object, Map<string, Map<string, Version[]>>>();

/** `window` is anything that the DataModels of one window share. */
export function dataStoreFunctions(window: object): Record<string, HostFunction> {
  const stores = byWindow.get(window) ?? new Map<string, Map<string, Version[]>>();
  byWindow.set(window, stores);
  return {
    storeVersion(store: string, key: string, ...version: Version): void {
      const keys = stores.get(store) ?? new Map<string, Version[]>();
      stores.set(store, keys.set(key, [...(keys.get(key) ?? []), version]));
    },
    storedVersion(store: string, key: string, version: number | null): Version | undefined {
      const versions = stores.get(store)?.get(key) ?? [];
      return versions[(version ?? versions.length) - 1];
    },
    storedNames: (store: string | null): string => `[${[...((store ? stores.get(store) : stores)?.keys() ?? [])]}]`,
  };
}
