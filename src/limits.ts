export const MAX_NESTING = 100;
export const MAX_INSTANCES = 10_000;
export const MAX_SCRIPT_BYTES = 10_000_000;
export const MAX_TIMEOUT_SECONDS = 600;
/** Under 1 MB as base64, which is what clients accept. */
export const MAX_PICTURE_BYTES = 740_000;
/** What one message to or from Studio holds. */
export const MAX_MESSAGE_BYTES = 64 * 2 ** 20;
