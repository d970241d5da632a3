/** Studio's plugin settings, the one place that all its copies can read and no game script can. */
export class Storage {
  constructor(private readonly owner: Plugin) {}

  /** Nothing may only mean that another copy is using the store. */
  read(key: string): unknown {
    const [ok, value] = pcall(() => this.owner.GetSetting(key));
    return ok ? value : undefined;
  }

  /** Can fail silently, so callers repeat it until they have read the value back. */
  write(key: string, value: unknown): void {
    pcall(() => this.owner.SetSetting(key, value));
  }

  remove(key: string): void {
    for (let attempt = 1; attempt <= 3; attempt++) this.write(key, undefined);
  }
}
