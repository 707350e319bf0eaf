/** The collection follows no convention that a definition can express. */
export class Unsupported extends Error {}
