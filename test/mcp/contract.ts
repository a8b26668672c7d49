/**
 * What programs written for lxDIG MCP or CortexPrism's Codegraph rely on: each tool's arguments, then the fields of its
 * usual answer.
 *
 * Arguments: `x!` is required, `x~y` has the alias y, `x=v` a default, and `x:a/b` takes those values.
 * Fields: `x{a,b}` is an object, and `x[a,b]` a list of such objects. An answer that is a list has the name `*`.
 */
const WORKSPACE = "workspaceRoot~workspacePath sourceDir projectId";
const PROJECT = "project_name~project~projectName";
const STATUS = "pending/in-progress/completed/blocked";
const EPISODE = "id,type,content,agentId,sessionId,timestamp,entities,metadata,sensitive";
const CLAIM = "id,agentId,sessionId,claimType,targetId,intent,validFrom,targetVersionSHA";
const CHANGE = "scip_id,type,path,symbolName,validFrom,validTo";
const HIT = "id,name,type,path";
const KIND = "count,pattern,timeout";
const STEP = "name,file,line,confidence,depth";
const CATEGORIES = "setup,graph,architecture,semantic,docs,test,memory,progress,coordination,utility";

export const LXDIG = {
  graph_set_workspace: [
    WORKSPACE,
    "success projectContext{workspaceRoot,sourceDir,projectId} watcherEnabled watcherState pendingChanges",
  ],
  graph_rebuild: [
    `${WORKSPACE} mode:incremental/full=incremental verbose=false indexDocs=true agentId`,
    `success status mode projectId txId txTimestamp message durationMs filesProcessed filesChanged nodesCreated
     relationshipsCreated warnings errors`,
  ],
  graph_health: [
    "",
    `status projectId workspaceRoot sourceDir memgraphConnected qdrantConnected indexHealth{driftDetected}
     graphIndex{totalNodes,totalRelationships,indexedFiles,indexedFunctions,indexedClasses}
     embeddings{ready,generated,coverage,driftDetected} retrieval{bm25IndexExists,mode}
     rebuild{lastRequestedAt,lastMode,latestTxId,txCount,recentErrors} pendingChanges watcherState recommendations`,
  ],
  graph_query: [
    "query! language:natural/cypher=natural mode:local/global/hybrid=local limit=100 projectId asOf",
    "intent mode projectId count results",
  ],
  diff_since: [
    "since! types projectId",
    `summary since{input,resolvedMode,resolvedTimestamp} txIds added[${CHANGE}] removed[${CHANGE}] modified[${CHANGE}]`,
  ],
  code_explain: ["element! depth=2", "id element type properties dependencies[type,target] dependents[type,source]"],
  find_pattern: ["pattern! type:pattern/violation/unused/circular=pattern", "pattern type matches"],
  semantic_slice: [
    "file symbol query context:body/signature/with-deps/full=body pprScore",
    "file startLine endLine code symbolName",
  ],
  context_pack: [
    "task! taskId agentId includeDecisions=true includeEpisodes=true includeLearnings=true",
    `summary entryPoint coreSymbols[nodeId,file,startLine,endLine,code,symbolName,pprScore,incomingCallers,outgoingCalls]
     dependencies[from,to,type] decisions learnings episodes activeBlockers[claimId,agentId,intent,targetId,since] plan
     tokenEstimate mode`,
  ],
  semantic_search: ["query! type:function/class/file=function limit=5", `query type count results[${HIT}]`],
  find_similar_code: ["elementId! threshold=0.7 limit=10", `elementId threshold count similar[${HIT}]`],
  code_clusters: ["type!:function/class/file count=5", "type count clusters[clusterId,size,sample] mode"],
  semantic_diff: ["elementId1! elementId2!", "left right leftType rightType changedKeys leftOnlyKeys rightOnlyKeys"],
  arch_validate: [
    "files strict=false",
    `success violations[type,severity,file,layer,message,suggestion,lineNumber] severity
     statistics{totalViolations,errorCount,warningCount,filesChecked}`,
  ],
  arch_suggest: [
    "name! type!~codeType:component/hook/service/context/utility/engine/class/module dependencies",
    "success suggestedLayer suggestedPath reasoning",
  ],
  test_select: [
    "changedFiles! mode:transitive/direct/full=transitive includeIntegration=true",
    "selectedTests affectedSources estimatedTime category coverage{percentage,testsSelected,totalTests}",
  ],
  test_categorize: [
    "testFiles",
    `statistics{totalTests,unitTests,integrationTests,performanceTests,e2eTests,averageDuration}
     categorization.unit{${KIND}} categorization.integration{${KIND}} categorization.performance{${KIND}}
     categorization.e2e{${KIND}}`,
  ],
  impact_analyze: [
    "files~changedFiles depth=3",
    `changedFiles analysis{directImpact,estimatedTestTime,coverage}
     analysis.blastRadius{testsAffected,percentage,recommendation}`,
  ],
  test_run: ["testFiles! parallel=true", "status message output error testsRun"],
  suggest_tests: ["elementId! limit=5", "elementId file suggestedTests estimatedTime coverage"],
  progress_query: [
    "query! status:all/active/blocked/completed type:task/feature filter",
    "items[id,name,status] totalCount completedCount inProgressCount blockedCount",
  ],
  task_update: [
    `taskId! status!:${STATUS}/active notes assignee dueDate agentId blockedBy`,
    "success task{id,name,status,blockedBy} postActions",
  ],
  feature_status: [
    "featureId!",
    `feature tasks implementingCode{files,functions,classes} testCoverage{testSuites,testCases} blockingIssues
     progressPercentage resolvedFeatureId`,
  ],
  blocking_issues: [
    "type:all/feature/task=all context",
    "type blockingIssues[id,name,status,blockedBy] totalBlocked recommendation",
  ],
  episode_add: [
    `type!:OBSERVATION/DECISION/EDIT/TEST_RESULT/ERROR/REFLECTION/LEARNING content! entities taskId
     outcome:success/failure/partial metadata sensitive=false agentId sessionId`,
    "episodeId type projectId taskId",
  ],
  episode_recall: [
    "query! agentId taskId types entities limit=5 since includeSensitive=false",
    `query count episodes[${EPISODE},relevance]`,
  ],
  decision_query: ["query! affectedFiles taskId agentId limit=5", `query count decisions[${EPISODE},relevance]`],
  reflect: ["taskId agentId limit=20", "reflectionId insight learningsCreated patterns[file,count]"],
  agent_claim: [
    "targetId! intent! claimType:task/file/function/feature=task taskId agentId sessionId",
    "status claimId targetVersionSHA",
  ],
  agent_release: ["claimId! outcome", "claimId released alreadyClosed notFound outcome"],
  agent_status: ["agentId", `agentId activeClaims[${CLAIM}] recentEpisodes currentTask`],
  coordination_overview: [
    "",
    `activeClaims[${CLAIM}] staleClaims conflicts agentSummary[agentId,claimCount,lastSeen] totalClaims`,
  ],
  contract_validate: ["tool! arguments", "tool input normalized valid errors missingRequired extraFields warnings"],
  tools_list: ["", `summary categories{${CATEGORIES}} categories.memory{available,unavailable}`],
  init_project_setup: [
    "workspaceRoot! sourceDir projectId rebuildMode:incremental/full=incremental withDocs=true",
    "projectId workspaceRoot sourceDir steps[step,status,detail] nextAction",
  ],
  setup_copilot_instructions: [
    "targetPath projectName dryRun=false overwrite=false",
    "status path agentGuidePath projectName stackDetected overwritten",
  ],
  index_docs: [
    "workspaceRoot paths projectId incremental=true withEmbeddings=false",
    "ok indexed skipped errorCount errors durationMs",
  ],
  search_docs: ["query symbol limit=10 projectId", "ok count results[heading,doc,kind,startLine,score,excerpt]"],
  ref_query: [
    "repoPath! query mode:auto/docs/architecture/code/patterns/all/structure=auto symbol limit=10",
    "repoName repoPath mode resultCount findings[type,file,score,excerpt]",
  ],
};

export const CORTEX = {
  code_index: [
    `repo_path!~projectPath force=false ${PROJECT}`,
    "project nodes edges duration_ms message nodeCount edgeCount fileCount errorCount errorSample",
  ],
  code_search_symbol: [
    `query! label~kind file_pattern language is_exported limit=20 ${PROJECT}`,
    "*[id,name,qualified_name,label,file,line,signature,language,exported,complexity,score]",
  ],
  code_trace_path: [
    `function_name!~symbolId direction:both/inbound/outbound=both max_depth~maxDepth=3 limit=50 ${PROJECT}`,
    `function direction total_results callers[${STEP}] callees[${STEP}]`,
  ],
  code_get_architecture: [
    PROJECT,
    `project languages packages entry_points[name,type] routes[method,path,handler] hotspots[name,caller_count,callee_count]
     clusters[id,name,member_count] nodes edges node_count edge_count ffiBridges layers modules`,
  ],
  code_analyze_impact: [
    `symbol_name!~symbolId ${PROJECT}`,
    `symbol impact_summary{direct_callers,total_callers,direct_callees,total_callees,blast_radius} complexity
     callers[name,file,line,label] callees[name,file,line,label] transitive_dependents[name,depth,file]
     potential_dead_code[name,file,complexity]`,
  ],
  code_list_projects: ["", "*[name,nodes,edges,indexed_at,git_commit,version,language_stats]"],
  code_pilot: [
    `max_tokens~tokenBudget pruning:full/signatures/imports include_imports=true include_comments=false
     include_test_files~includeTests prune_private=true file_pattern~filePattern user_query ${PROJECT}`,
    "summary totalTokens budgetRemaining prompt chunks[file,language,kind,tokens,symbols,dependencies,content] excludedFiles",
  ],
};

/** Without these, nothing could make a task or a feature. */
export const ADDITIONS = {
  task_create: [
    `name! id description featureId assignee dueDate blockedBy status:${STATUS}=pending`,
    "task{id,name,status,blockedBy}",
  ],
  feature_create: [`name! id description files status:${STATUS}`, "feature{id,name,status}"],
};

export const CONTRACT = { ...LXDIG, ...CORTEX, ...ADDITIONS };

const words = (text) => text.split(/\s+/).filter(Boolean);

export function argumentsOf(tool) {
  return words(CONTRACT[tool][0]).map((word) => {
    const [, name, required, aliases, values, byDefault] = /^(\w+)(!)?([~\w]*)(?::([^=]+))?(?:=(.*))?$/.exec(word);
    return { name, required: !!required, aliases: aliases.split("~").slice(1), values: values?.split("/"), byDefault };
  });
}

/** The promised fields that an answer's data lacks. */
export function missingFields(tool, data) {
  return words(CONTRACT[tool]?.[1] ?? "").flatMap((word) => {
    const [, path, bracket, inner] = /^([\w.*]+)(?:([[{])(.*).)?$/.exec(word);
    const value = path === "*" ? data : path.split(".").reduce((outer, key) => outer?.[key], data);
    if (value === undefined || (bracket === "[" && !Array.isArray(value))) return [path];
    const rows = bracket === "[" ? value : [value];
    const absent = inner?.split(",").filter((field) => rows.some((row) => row?.[field] === undefined));
    return (absent ?? []).map((field) => `${path}.${field}`);
  });
}
