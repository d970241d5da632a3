// The module behind plugin/src/model/property-facts.ts, from the API description in rbx-dom.

import { reflection } from "rbx-dom";

interface Property {
  Name: string;
  Scriptability: "None" | "Read" | "ReadWrite" | "Custom";
  DataType: { Value?: string };
  Tags: string[];
  Kind: { Canonical?: { Serialization: unknown } };
}

interface Class {
  Name: string;
  Properties: Record<string, Property>;
}

type Fact = "contentId" | "panel" | "internal";

function factOf({ Name, Scriptability, DataType, Tags, Kind }: Property): Fact | undefined {
  // An alias is another property's name in files.
  if (!Kind.Canonical) return undefined;
  const isSaved = Kind.Canonical.Serialization !== "DoesNotSerialize";
  const isEditable = !Tags.includes("Hidden") && !Tags.includes("ReadOnly");
  if (Scriptability === "None" || Scriptability === "Custom") {
    // These three have tools of their own.
    if (["Source", "Tags", "Attributes"].includes(Name)) return undefined;
    return isEditable ? "panel" : "internal";
  }
  if (DataType.Value === "ContentId") return "contentId";
  // What scripts can only read is a setting if it is saved, and otherwise a state, such as AudioPlayer.IsPlaying.
  return Scriptability === "Read" && isEditable && isSaved ? "panel" : undefined;
}

export function propertyFactsModule(): string {
  const facts: Record<Fact, Record<string, string>> = { contentId: {}, panel: {}, internal: {} };
  const classes = Object.values(reflection.database().Classes as unknown as Record<string, Class>);
  // No path leads to Studio's own settings.
  for (const { Name: owner, Properties } of classes.filter(({ Name }) => Name !== "Studio")) {
    for (const property of Object.values(Properties)) {
      const [fact, name] = [factOf(property), property.Name.trim()];
      if (fact) facts[fact][name] = Object.hasOwn(facts[fact], name) ? `${facts[fact][name]} ${owner}` : owner;
    }
  }
  const type = 'Record<"contentId" | "panel" | "internal", Record<string, string | undefined>>';
  return `export const PROPERTY_FACTS: ${type} = ${JSON.stringify(facts)};\n`;
}
