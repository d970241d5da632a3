// Parts that will fall, and parts that are there twice.

const { round } = math;

/** The parts that a joint or constraint holds. */
export function heldBy(instance: Instance): (Instance | undefined)[] {
  if (instance.IsA("JointInstance") || instance.IsA("WeldConstraint"))
    return instance.Part0 && instance.Part1 && instance.Enabled ? [instance.Part0, instance.Part1] : [];
  if (instance.IsA("Constraint")) return [instance.Attachment0?.Parent ?? instance, instance.Attachment1?.Parent];
  return instance.IsA("BodyMover") ? [instance.Parent] : [];
}

/** A character, tool or vehicle, whose parts are meant to move and are often joined only as the game runs. */
export function isMeantToMove(instance: Instance): boolean {
  if (instance.IsA("BackpackItem") || instance.IsA("Accoutrement")) return true;
  if (!instance.IsA("Model") || instance.IsA("Workspace")) return false;
  const driver =
    instance.FindFirstChildOfClass("Humanoid") ??
    instance.FindFirstChildOfClass("AnimationController") ??
    instance.FindFirstChildOfClass("VehicleSeat");
  return driver !== undefined;
}

const FACES = ["TopSurface", "BottomSurface", "LeftSurface", "RightSurface", "FrontSurface", "BackSurface"] as const;
/** Old places join parts by these surfaces, with no joint saved. Studs and inlets are what any new part has. */
const STICKY = new Set<string>(["Weld", "Glue", "Universal", "Hinge", "Motor"]);

export function mayFall(part: BasePart): boolean {
  // A ball is meant to roll.
  if (part.Anchored || (part.IsA("Part") && part.Shape === Enum.PartType.Ball && part.CanCollide)) return false;
  return !FACES.some((face) => STICKY.has(part[face].Name));
}

const vectorKey = ({ X, Y, Z }: Vector3): string => `${round(X * 100) + 0} ${round(Y * 100) + 0} ${round(Z * 100) + 0}`;

function shapeKey(part: BasePart): string {
  const mesh = part.FindFirstChildWhichIsA("DataModelMesh");
  const { CFrame: frame } = part;
  return [
    part.ClassName,
    // What a union looks like can't be read, so its name has to do.
    part.IsA("Part")
      ? part.Shape.Name
      : part.IsA("MeshPart")
        ? part.MeshId
        : part.IsA("PartOperation")
          ? part.Name
          : "",
    mesh ? `${mesh.ClassName} ${vectorKey(mesh.Scale)} ${vectorKey(mesh.Offset)}` : "",
    mesh?.IsA("SpecialMesh") ? `${mesh.MeshType.Name} ${mesh.MeshId}` : "",
    vectorKey(part.Size),
    vectorKey(frame.XVector),
    vectorKey(frame.YVector),
  ].join("|");
}

/** Remembers where parts are. Only those that share a position have their shapes compared. */
export class Spots {
  private readonly firsts = new Map<string, BasePart | false>();
  private readonly shapes = new Map<string, BasePart>();

  /** Returns an earlier part that fills the very same space. */
  add(part: BasePart): BasePart | undefined {
    // An invisible part in the same spot is a trigger or a hit box.
    if (part.Transparency >= 1) return undefined;
    const spot = vectorKey(part.Position);
    const first = this.firsts.get(spot);
    this.firsts.set(spot, first === undefined && part);
    if (first === undefined) return undefined;
    if (first) this.shapes.set(`${spot}|${shapeKey(first)}`, first);
    const key = `${spot}|${shapeKey(part)}`;
    const same = this.shapes.get(key);
    if (!same) this.shapes.set(key, part);
    return same;
  }
}
