// The address of the static files changes with each upgrade, so it is also the version of these scripts.

export const STATIC = new URL("../..", import.meta.url).pathname;
