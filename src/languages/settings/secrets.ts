/** Keeps credentials out of the index, and so out of answers. It errs toward hiding. */
import { splitWords } from "../../model/words.ts";

const SETTING_LANGUAGES = new Set(["json", "yaml", "toml", "xml", "properties"]);
const SECRET_WORD =
  /secret|passw|passphrase|passcode|credential|token|apikey|accesskey|private|^(?:keys?|pass|pwd?|psk|pin|auth|authorization|bearer|salt|signature|dsn|cookie|webhooks?|cert|certificate|connection)$/i;
/** A password in a URL or connection string, a key in PEM form, a header, or a long run of letters and digits. */
const SECRET_VALUE =
  /:[^\s:@/]{1,200}@|(?:secret|passw|pwd|token|key|sig)\w{0,20}["']?\s?[=:]\s?\S|--(?:passw|token|secret|api-key)|-----BEGIN|\b(?:Bearer|Basic) \S|(?=[\w+=-]{0,40}\d)(?=[\w+=-]{0,40}[a-z])[a-z\d+=]{16}|(?:[\da-f]{4}-){3}/i;
const PLAIN_VALUE = /^(?:true|false|null|yes|no|on|off)$/i;

export function isSecretName(name: string): boolean {
  return splitWords(name).some((word) => SECRET_WORD.test(word));
}

export function holdsSecret(text: string): boolean {
  return SECRET_VALUE.test(text);
}

/** `hasSecretName` says whether the key, or one around it, names a secret. */
export function mustHide(value: string, hasSecretName: boolean): boolean {
  return hasSecretName ? !PLAIN_VALUE.test(value) : holdsSecret(value);
}

/** Values in such files may be secrets, which the index hides. */
export function holdsSettings(language: string): boolean {
  return SETTING_LANGUAGES.has(language);
}
