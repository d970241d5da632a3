// Setting a property in a way that can be reversed exactly.

import type { Entry } from "./history/journal";
import { getProperty, hasProperty, setProperty } from "./properties";

const VIEWS_OF_CFRAME =
  "Position Orientation Rotation Axis SecondaryAxis WorldCFrame WorldPosition WorldOrientation WorldAxis WorldSecondaryAxis";

const BODY_PARTS = ["Head", "Torso", "LeftArm", "RightArm", "LeftLeg", "RightLeg"];

/** Setting the first changes the others in a way that setting the first back would not reverse exactly. */
const UNDERLYING = new Map<string, string[]>([
  ...VIEWS_OF_CFRAME.split(" ").map((name): [string, string[]] => [name, ["CFrame"]]),
  ...BODY_PARTS.map((part): [string, string[]] => [`${part}Color`, [`${part}Color3`]]),
  ["BrickColor", ["Color"]],
  ["BackgroundColor", ["BackgroundColor3"]],
  ["BorderColor", ["BorderColor3"]],
  ["TextColor", ["TextColor3"]],
  ["Font", ["FontFace"]],
  ["Shape", ["Size"]],
  ["TextScaled", ["TextWrapped"]],
  ["MaxHealth", ["Health"]],
  ["CornerRadius", ["TopRightRadius", "BottomLeftRadius", "BottomRightRadius"]],
]);

export function assignment(instance: Instance, name: string, value: unknown): Entry {
  const names = [name, ...(UNDERLYING.get(name) ?? []).filter((other) => hasProperty(instance, other))];
  const previous = names.map((one) => ({ name: one, value: getProperty(instance, one) }));
  return {
    redo: (): void => setProperty(instance, name, value),
    undo: (): void => {
      // A font that Enum.Font lacks reads as Unknown, which can't be assigned. FontFace then restores it.
      for (const old of previous) if (old.value !== Enum.Font.Unknown) setProperty(instance, old.name, old.value);
    },
  };
}
