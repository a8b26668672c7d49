/** The server's bearer token. It arrives in the link's fragment, which browsers never send, or is typed in. */
import { signal } from "@preact/signals";
import { stored } from "../state/stored.ts";

export const token = stored("sessionStorage", "token");
/** Whether the server refused the last request for want of the right token. */
export const tokenNeeded = signal(false);

export function giveToken(given: string): void {
  token.value = given;
  tokenNeeded.value = false;
}

function takeFromAddress(): void {
  // Not URLSearchParams, which would read a base64 token's + as a space.
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (given === undefined) return;
  history.replaceState(null, "", location.pathname + location.search);
  giveToken(new URLSearchParams(`token=${given.replaceAll("+", "%2B")}`).get("token") as string);
}

takeFromAddress();
addEventListener("hashchange", takeFromAddress);
