/** Reads and checks the parts of a request. */
import type { z } from "zod";
import { LodegraphError, messageOf } from "../../model/errors.ts";

function invalid(reason: string): LodegraphError {
  return new LodegraphError("INVALID_INPUT", `${reason}.`, "GET /api/openapi.json describes every route.");
}

/** Forms send an empty text or null for what was left blank, so those count as absent. */
export function checked<Schema extends z.ZodType>(schema: Schema, given: object): z.output<Schema> {
  const filled = Object.entries(given).filter(([, value]) => value !== "" && value !== null);
  const { data, error } = schema.safeParse(Object.fromEntries(filled), {
    error: (issue) => (issue.input === undefined ? "required" : undefined),
  });
  if (!error) return data;
  const problems = error.issues.map(({ path, message }) =>
    path.length === 0 ? message : `${path.join(".")}${message === "required" ? " is" : ":"} ${message}`,
  );
  throw invalid(problems.join("; "));
}

/** No body counts as an empty object. */
export async function jsonBody(request: Request): Promise<object> {
  const text = await request.text();
  let body: unknown;
  try {
    body = text.trim() === "" ? {} : JSON.parse(text);
  } catch (error) {
    throw invalid(`The body is not JSON: ${messageOf(error)}`);
  }
  if (typeof body !== "object" || body === null || Array.isArray(body)) throw invalid("The body must be a JSON object");
  return body;
}
