import { pressable } from "./controls";
import { box, fill, fullWidth } from "./layout";
import { paint } from "./theme";

const BAR_HEIGHT = 28;

/** A part of the dock. It holds no state of the plugin's: `draw` reads that afresh. */
export interface View {
  root: GuiObject;
  draw: () => void;
}

/** Shows and draws one page at a time. */
export function tabs(pages: { title: string; view: View }[]): View {
  let current = 0;
  // By the length of the titles, so that the longest fits in the narrowest dock.
  const widthOf = (title: string): number => title.size() + 2;
  const whole = pages.reduce((sum, { title }) => sum + widthOf(title), 0);
  let left = 0;
  const handles = pages.map(({ title }, index) => {
    const mark = fill("DialogMainButton", { Size: fullWidth(2), Position: new UDim2(0, 0, 1, -2) });
    const share = widthOf(title) / whole;
    const place = { Size: UDim2.fromScale(share, 1), Position: UDim2.fromScale(left, 0) };
    left += share;
    const handle = pressable({ ...place, Text: title }, [mark], () => {
      current = index;
      draw();
    });
    return { handle, mark };
  });

  function draw(): void {
    handles.forEach(({ handle, mark }, index) => {
      mark.Visible = index === current;
      pages[index].view.root.Visible = index === current;
      paint(handle, { TextColor3: index === current ? "BrightText" : "SubText" });
    });
    pages[current].view.draw();
  }

  const buttons = handles.map(({ handle }) => handle);
  const roots = pages.map(({ view }) => view.root);
  const root = box({ Size: UDim2.fromScale(1, 1) }, [
    fill("Titlebar", { Size: fullWidth(BAR_HEIGHT) }, buttons),
    fill("Border", { Size: fullWidth(1), Position: UDim2.fromOffset(0, BAR_HEIGHT) }),
    box({ Size: new UDim2(1, 0, 1, -BAR_HEIGHT - 1), Position: UDim2.fromOffset(0, BAR_HEIGHT + 1) }, roots),
  ]);
  return { root, draw };
}
