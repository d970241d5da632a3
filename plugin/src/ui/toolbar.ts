import type { SettingsStore } from "../settings/store";

export const createToolbar = (owner: Plugin): PluginToolbar => owner.CreateToolbar("Studio MCP");

function addButton(toolbar: PluginToolbar, text: string, tooltip: string, onClick: () => void): PluginToolbarButton {
  const button = toolbar.CreateButton(text, tooltip, "", text);
  button.ClickableWhenViewportHidden = true;
  button.Click.Connect(onClick);
  return button;
}

export const addStatusButton = (toolbar: PluginToolbar, onClick: () => void): PluginToolbarButton =>
  addButton(toolbar, "MCP Status", "See what AI clients do here, and decide what they may do", onClick);

/**
 * Each button is lit while what it stands for is on. Returns the function that lights them again, since Studio turns
 * them off whenever another plugin activates.
 */
export function addToolbar(owner: Plugin, widget: DockWidgetPluginGui, store: SettingsStore): () => void {
  const toolbar = createToolbar(owner);
  const status = addStatusButton(toolbar, () => {
    widget.Enabled = !widget.Enabled;
  });
  const tooltip = "Let AI clients reach the server and the clients of the next playtest";
  const playtest = addButton(toolbar, "Enable Playtest", tooltip, () =>
    store.set({ playtestAgent: !store.get().playtestAgent }),
  );

  const draw = (): void => {
    status.SetActive(widget.Enabled);
    playtest.SetActive(store.get().playtestAgent);
  };
  widget.GetPropertyChangedSignal("Enabled").Connect(draw);
  store.changed.listen(draw);
  draw();
  return draw;
}
