import { box, fill, fullWidth, padding, rounded } from "./layout";
import { make } from "./make";
import { BODY } from "./text";
import { paint, WHITE } from "./theme";

export const CONTROL_HEIGHT = 26;

type ButtonProperties = Partial<WritableInstanceProperties<TextButton>>;

/** A clickable area without a look of its own. */
export function pressable(properties: ButtonProperties, children: Instance[], onClick: () => void): TextButton {
  const plain = { ...BODY, Text: "", BackgroundTransparency: 1, BorderSizePixel: 0 };
  const made = make("TextButton", { ...plain, ...properties }, children);
  made.Activated.Connect(onClick);
  return paint(made, { TextColor3: "MainText" });
}

export function button(text: string, properties: ButtonProperties, onClick: () => void): TextButton {
  const look = { Text: text, Size: fullWidth(CONTROL_HEIGHT), BackgroundTransparency: 0, BorderSizePixel: 1 };
  const made = pressable({ ...look, BorderMode: Enum.BorderMode.Inset, ...properties }, [], onClick);
  emphasise(made, false);
  return made;
}

/** Marks a button as the main one, or takes the mark off. */
export function emphasise(target: TextButton, main: boolean): void {
  paint(target, {
    BackgroundColor3: main ? "DialogMainButton" : "DialogButton",
    BorderColor3: main ? "DialogMainButton" : "DialogButtonBorder",
    TextColor3: main ? "DialogMainButtonText" : "DialogButtonText",
  });
}

export interface Switch {
  root: TextButton;
  show: (on: boolean) => void;
}

/** A row that asks for the opposite of what it shows. It changes only when `show` is called. */
export function toggle(text: string, onChange: (on: boolean) => void): Switch {
  let shown: boolean | undefined;
  const knob = fill(WHITE, { Name: "Knob", Size: UDim2.fromOffset(10, 10) }, [rounded(5)]);
  const place = { Size: UDim2.fromOffset(26, 14), Position: new UDim2(1, -26, 0.5, -7) };
  const track = fill("DimmedText", place, [rounded(7), knob]);
  const look = { Text: text, Size: fullWidth(20), TextXAlignment: Enum.TextXAlignment.Left };
  return {
    root: pressable(look, [track], () => onChange(!shown)),
    show: (on) => {
      if (on === shown) return;
      shown = on;
      knob.Position = UDim2.fromOffset(on ? 14 : 2, 2);
      paint(track, { BackgroundColor3: on ? "DialogMainButton" : "DimmedText" });
    },
  };
}

export interface Field {
  root: Frame;
  input: TextBox;
}

export function field(placeholder: string): Field {
  const input = make("TextBox", {
    ...BODY,
    Text: "",
    PlaceholderText: placeholder,
    ClearTextOnFocus: false,
    Size: UDim2.fromScale(1, 1),
    BackgroundTransparency: 1,
    TextXAlignment: Enum.TextXAlignment.Left,
    ClipsDescendants: true,
  });
  paint(input, { TextColor3: "MainText", PlaceholderColor3: "DimmedText" });
  const look = { BackgroundTransparency: 0, BorderSizePixel: 1, BorderMode: Enum.BorderMode.Inset };
  const root = box({ ...look, Size: fullWidth(CONTROL_HEIGHT) }, [padding(6, 0), input]);
  return { root: paint(root, { BackgroundColor3: "InputFieldBackground", BorderColor3: "InputFieldBorder" }), input };
}

/** What the user typed, without the spaces and line ends that come along with a paste. */
export function typed({ input }: Field): string {
  return input.Text.gsub("^%s+", "")[0].reverse().gsub("^%s+", "")[0].reverse();
}
