import { computed, effect, signal } from "@preact/signals";
import { stored } from "./stored.ts";

export const THEME_CHOICES = ["system", "light", "dark"] as const;

export const themeChoice = stored("localStorage", "theme");

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", ({ matches }) => {
  systemIsDark.value = matches;
});

const wanted = computed(() => {
  const choice = themeChoice.value;
  if (choice === "light" || choice === "dark") return choice;
  return systemIsDark.value ? "dark" : "light";
});

/** Changes after the CSS variables have, so that a canvas can read them again. */
export const theme = signal(wanted.value);

effect(() => {
  document.documentElement.dataset.theme = wanted.value;
  theme.value = wanted.value;
});
