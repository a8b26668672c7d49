/** The framework table, and the steps that join what frameworks find. */

import type { Framework } from "../linker/framework.ts";
import type { DerivedRows, FileFragments } from "../model/fragments.ts";
import { aspNet } from "./aspnet.ts";
import { axios } from "./axios.ts";
import { ENVIRONMENT, joinEnvironment } from "./config/environment.ts";
import { joinSettings, SETTINGS } from "./config/settings.ts";
import { joinViper, viper } from "./config/viper.ts";
import { Derivation } from "./derived.ts";
import { django } from "./django.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { fetchApi } from "./fetch.ts";
import { joinBridges } from "./ffi/bridges.ts";
import { BRIDGES } from "./ffi/index.ts";
import { flask } from "./flask.ts";
import { gin } from "./gin.ts";
import { hono } from "./hono.ts";
import { joinHttp } from "./http/join.ts";
import { requestHelpers } from "./http/wrappers.ts";
import { httpx } from "./httpx.ts";
import { nestjs } from "./nestjs.ts";
import { netHttp } from "./net-http.ts";
import { nextjs } from "./nextjs.ts";
import { rails } from "./rails.ts";
import { requests } from "./requests.ts";
import { spring } from "./spring.ts";

export const FRAMEWORKS: readonly Framework[] = [
  express,
  fastify,
  hono,
  nestjs,
  nextjs,
  flask,
  fastapi,
  django,
  netHttp,
  gin,
  spring,
  aspNet,
  rails,
  fetchApi,
  axios,
  requests,
  httpx,
  requestHelpers,
  ...BRIDGES,
  ...ENVIRONMENT,
  ...SETTINGS,
  viper,
];

const JOINS: readonly ((derivation: Derivation) => void)[] = [
  joinHttp,
  joinBridges,
  joinEnvironment,
  joinSettings,
  joinViper,
];

/** A pure function of the fragments of all files, sorted by path. Gives each file's derived rows by its id. */
export function joinFragments(files: readonly FileFragments[]): ReadonlyMap<number, DerivedRows> {
  const derivation = new Derivation(files);
  for (const join of JOINS) join(derivation);
  return derivation.rows;
}
