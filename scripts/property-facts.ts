// The module behind plugin/src/model/property-facts.ts, from the API description in rbx-dom.

import { reflection } from "rbx-dom";

interface Property {
  Name: string;
  Scriptability: "None" | "Read" | "ReadWrite" | "Custom";
  DataType: { Value?: string };
  Tags: string[];
  Kind: { Canonical?: { Serialization: string | { Migrate?: { To: string | string[] } } } };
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

/** For a property that no file holds: the newer one that files hold in its place, or "". */
function savedInstead({ Scriptability, Kind }: Property): string | undefined {
  if (Scriptability === "None") return undefined;
  const serialization = Kind.Canonical?.Serialization ?? "DoesNotSerialize";
  if (serialization === "DoesNotSerialize") return "";
  return typeof serialization === "object" ? [serialization.Migrate?.To].flat()[0] : undefined;
}

export function propertyFactsModule(): string {
  const facts: Record<Fact, Record<string, string>> = { contentId: {}, panel: {}, internal: {} };
  const unsaved: Record<string, string> = {};
  const classes = Object.values(reflection.database().Classes as unknown as Record<string, Class>);
  // No path leads to Studio's own settings.
  for (const { Name: owner, Properties } of classes.filter(({ Name }) => Name !== "Studio")) {
    for (const property of Object.values(Properties)) {
      const [fact, name] = [factOf(property), property.Name.trim()];
      if (fact) facts[fact][name] = Object.hasOwn(facts[fact], name) ? `${facts[fact][name]} ${owner}` : owner;
      const instead = savedInstead(property);
      // What is neither saved nor writable is known without this list.
      if (instead !== undefined && (instead !== "" || property.Scriptability !== "Read"))
        unsaved[`${owner}.${name}`] = instead;
    }
  }
  const type = 'Record<"contentId" | "panel" | "internal", Record<string, string | undefined>>';
  return `export const PROPERTY_FACTS: ${type} = ${JSON.stringify(facts)};
export const UNSAVED: Record<string, string | undefined> = ${JSON.stringify(unsaved)};\n`;
}
