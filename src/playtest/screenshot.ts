import type { ContextName, Pixel, View } from "../../plugin/src/protocol/index.d.ts";
import { describeError, ToolError } from "../errors.ts";
import type { Caller } from "../studio/caller.ts";

export const DEFAULT_WIDTH = 1280;

export interface Screenshot {
  picture: { mimeType: "image/png"; bytes: Uint8Array };
  size: Pixel;
  viewport: Pixel;
}

/** Tries each of Studio's two ways, since either can be missing, closed or blank. */
export async function takeScreenshot(
  caller: Caller,
  context: ContextName,
  view: View,
  maxWidth: number,
): Promise<Screenshot> {
  caller.activity = "Capturing the viewport";
  const { isBlank, toBitmap, toPng } = await import("./picture.ts");
  const reasons: string[] = [];
  let blank = false;
  for (const service of ["StudioCaptureService", "CaptureService"] as const) {
    const capture = await caller.ask("capture", { service, view, maxWidth }, { context });
    try {
      if ("refused" in capture) throw new ToolError(capture.refused);
      // A client can take this kind of picture, but only the edit context can read it.
      const frame =
        "frame" in capture
          ? capture.frame
          : await caller.ask("pixels", { content: capture.content, maxWidth }, { context: "edit" });
      const bitmap = toBitmap(frame);
      if (!isBlank(bitmap)) {
        const { bytes, width, height } = toPng(bitmap, maxWidth);
        return { picture: { mimeType: "image/png", bytes }, size: [width, height], viewport: capture.viewport };
      }
      blank = true;
    } catch (error) {
      caller.signal.throwIfAborted();
      reasons.push(`${service}: ${describeError(error).replace(/\.$/, "")}.`);
    }
  }
  if (!blank) throw new ToolError(`Studio gave no screenshot. ${reasons.join(" ")}`);
  throw new ToolError(
    "The capture is blank: every pixel is black. A script's tab may be covering the viewport, the game may be " +
      "showing a black screen, or this renderer gives nothing in a playtest. Bring the viewport to the front and try again.",
  );
}
