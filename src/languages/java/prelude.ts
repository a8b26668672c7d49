/**
 * The part of the class library that carries types through a program, or tells overloads apart. Unlike real Java, it
 * has many packages, all in scope, and its methods have no bodies. Names that start with `$` are made up.
 */
import { COLLECTIONS } from "./prelude/collections.ts";
import { CORE } from "./prelude/core.ts";
import { FUNCTIONS } from "./prelude/functions.ts";
import { PLATFORM } from "./prelude/platform.ts";

export const PRELUDE = CORE + COLLECTIONS + FUNCTIONS + PLATFORM;
