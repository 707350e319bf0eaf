/** No label is the server's unless the definition says so. */
export const isReservedKey: (key: string) => boolean = () => false;
