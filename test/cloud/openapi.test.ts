import { expect, test } from "vitest";
import { hasSpecs, violations, WHOLE_SPEC } from "./openapi.ts";

const search = (query) => ({ method: "GET", url: new URL(`http://mock/toolbox-service/v2/assets:search?${query}`) });

test.skipIf(!hasSpecs)("the check against Roblox's specifications notices wrong requests and replies", () => {
  expect(violations(search("searchCategoryType=Model"), 200, { creatorStoreAssets: [] })).toEqual([]);
  expect(violations(search("keyword=x&maxPageSize=101"), 200, {})).toHaveLength(3);
  expect(violations(search("searchCategoryType=Hat"), 200, {})).toHaveLength(1);
  const misspelt = { creatorStoreAssets: [{ asset: { id: 1, hasScript: true } }] };
  expect(violations(search("searchCategoryType=Model"), 200, misspelt)).toHaveLength(1);

  const form = new FormData();
  form.set("request", JSON.stringify({ creationContext: { creator: { user: 1 } } }));
  form.set("fileContent", new Blob(["x"]));
  expect(violations({ method: "POST", url: new URL("http://mock/assets/v1/assets"), form }, 200, {})).toHaveLength(1);
});

test.skipIf(!WHOLE_SPEC)("so does the check of the search's POST, the inventory and thumbnails", () => {
  const get = (path) => ({ method: "GET", url: new URL(path, "http://mock") });
  const post = (json) => ({ ...search(""), method: "POST", json });
  expect(violations(post({ query: "x", maxPageSize: 100 }), 200, {})).toEqual([]);
  expect(violations(post({ keyword: "x" }), 200, { suggestedQuery: "y" })).toHaveLength(2);
  expect(violations(get("/cloud/v2/users/7/inventory-items?limit=1"), 200, { items: [] })).toHaveLength(2);
  expect(violations(get("/v1/assets?assetIds=1&size=1x1"), 200, {})).toHaveLength(1);
});
