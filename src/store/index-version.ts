/** The build replaces this with a hash of the code that makes an index. An index of another version is rebuilt. */
export const INDEX_VERSION: string = "source";
