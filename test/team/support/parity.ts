/** What each read tool is asked, to compare a checkout with a server that has none. */
export const NEEDS_WORKING_TREE = ["change_review", "code_history", "code_ownership"];

/** Why these are not compared. */
export const NOT_COMPARED = {
  code_list_projects: "The checkout's machine lists the checkout too.",
  diff_since: "A cache's history starts when it is filled.",
  ref_query: "It reads another folder, and no project.",
};

export function questionsAbout({ symbol, other, file, words }) {
  return {
    graph_query: [
      { query: words },
      { query: `who calls ${symbol}` },
      { query: words, mode: "hybrid" },
      { language: "cypher", query: "MATCH (f:FUNCTION) RETURN f.id AS id ORDER BY id LIMIT 20" },
    ],
    context_pack: [{ task: words, agentId: "ann" }],
    code_search_symbol: [{ query: symbol }],
    code_trace_path: [{ function_name: symbol }],
    code_analyze_impact: [{ symbol_name: symbol }],
    impact_analyze: [{ files: [file] }],
    code_get_architecture: [{ mermaid: true }],
    change_review: [{}],
    code_explain: [{ element: symbol }, { element: file }],
    semantic_slice: [{ symbol, context: "full" }, { file }],
    semantic_search: [{ query: words }],
    find_pattern: ["pattern", "violation", "unused", "circular"].map((type) => ({ pattern: words, type })),
    test_select: [{ changedFiles: [`${file}:1-3`] }, { changedFiles: [file] }, { changedSymbols: [symbol] }],
    suggest_tests: [{ elementId: symbol }],
    arch_validate: [{}],
    arch_suggest: [{ name: "Refund", type: "service", dependencies: [symbol] }],
    code_clusters: [{ type: "function" }],
    find_similar_code: [{ elementId: symbol }],
    semantic_diff: [{ elementId1: symbol, elementId2: other }],
    test_categorize: [{}],
    code_pilot: [{ user_query: words }],
    search_docs: [{ query: words }, { symbol }],
    progress_query: [{ query: "all" }],
    feature_status: [{ featureId: "list" }],
    blocking_issues: [{}],
    episode_recall: [{ query: words }],
    decision_query: [{ query: words }],
    code_ownership: [{ file }],
    code_history: [{ file }],
    agent_status: [{ agentId: "ann" }],
    coordination_overview: [{}],
    graph_health: [{}],
    tools_list: [{}],
    contract_validate: [{ tool: "code_explain", arguments: { element: symbol } }],
  };
}

const withoutTextNotes = (notes = []) => notes.filter((note) => !note.includes("not published"));

/** An envelope without what must differ. */
export function comparable(tool, envelope, root) {
  const copy = JSON.parse(JSON.stringify(envelope).replaceAll(root, "<root>"));
  // It counts the root's characters.
  delete copy._tokenEstimate;
  // Only a server says which texts it lacks.
  copy.contractWarnings = withoutTextNotes(copy.contractWarnings);
  if (copy.data?.type === "unused") copy.data.notes = withoutTextNotes(copy.data.notes);
  // Only a checkout has edits that are not committed, and a server says that it cannot look.
  if (tool === "test_select") copy.data.orderedBy = copy.data.orderedBy.replace(/ \(.* needs a working tree.*/, "");
  // These describe the process, and not the project.
  if (tool === "graph_health")
    for (const key of ["published", "cache", "rebuild", "recommendations"]) delete copy.data[key];
  return copy;
}
