/** Safe as part of a setting's key. */
export const newId = (): string => game.GetService("HttpService").GenerateGUID(false).gsub("-", "")[0].lower();

export const isId = (value: unknown): value is string =>
  typeIs(value, "string") && value.match("^%x+$")[0] !== undefined;
