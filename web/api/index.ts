export * from "./hooks.ts";
export * from "./request.ts";
