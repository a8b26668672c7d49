import { tracePath } from "./families/calls.ts";
import { agentClaim, agentRelease, agentStatus, coordinationOverview } from "./families/claims.ts";
import { clusters } from "./families/clusters.ts";
import { contextPack } from "./families/context.ts";
import { indexDocs, searchDocs } from "./families/docs.ts";
import { decisionQuery, episodeAdd, episodeRecall } from "./families/episodes.ts";
import { explain } from "./families/explain.ts";
import { history, ownership } from "./families/git.ts";
import { health } from "./families/health.ts";
import { diffSinceTool } from "./families/history.ts";
import { analyzeFiles, analyzeImpact } from "./families/impact.ts";
import { listTools, validateContract } from "./families/meta.ts";
import { initProject, setupInstructions } from "./families/onboarding.ts";
import { architecture } from "./families/overview.ts";
import { findPattern } from "./families/patterns.ts";
import { pilot } from "./families/pilot.ts";
import { blockingIssues, featureStatus, progressQuery } from "./families/progress.ts";
import { indexProject, listProjects, rebuild, setWorkspace } from "./families/projects.ts";
import { graphQuery, semanticSearch } from "./families/query.ts";
import { referenceQuery } from "./families/reference-repo.ts";
import { reflectTool } from "./families/reflect.ts";
import { changeReview } from "./families/review.ts";
import { suggestPlacement, validateArchitecture } from "./families/rules.ts";
import { searchSymbol } from "./families/search.ts";
import { findSimilar, semanticDiff } from "./families/similar.ts";
import { slice } from "./families/slice.ts";
import { featureCreate, taskCreate, taskUpdate } from "./families/tasks.ts";
import { categorizeTests, testRun } from "./families/test-run.ts";
import { suggestTests, testSelect } from "./families/test-select.ts";
import type { Tool } from "./tool.ts";

/** In the order in which clients list them: the most used first. */
export const TOOLS: readonly Tool[] = [
  graphQuery,
  contextPack,
  searchSymbol,
  tracePath,
  analyzeImpact,
  analyzeFiles,
  architecture,
  changeReview,
  explain,
  slice,
  semanticSearch,
  findPattern,
  testSelect,
  suggestTests,
  validateArchitecture,
  suggestPlacement,
  clusters,
  findSimilar,
  semanticDiff,
  diffSinceTool,
  testRun,
  categorizeTests,
  pilot,
  searchDocs,
  reflectTool,
  progressQuery,
  taskCreate,
  taskUpdate,
  featureCreate,
  featureStatus,
  blockingIssues,
  episodeAdd,
  episodeRecall,
  decisionQuery,
  referenceQuery,
  ownership,
  history,
  agentClaim,
  agentRelease,
  agentStatus,
  coordinationOverview,
  indexDocs,
  indexProject,
  listProjects,
  setWorkspace,
  rebuild,
  health,
  initProject,
  setupInstructions,
  listTools,
  validateContract,
];

export const TOOL_SETS = { all: TOOLS, core: TOOLS.filter((tool) => tool.core) };
