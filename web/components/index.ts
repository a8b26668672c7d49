export * from "./icon.tsx";
export * from "./labels.tsx";
export * from "./rows.tsx";
export * from "./states.tsx";
