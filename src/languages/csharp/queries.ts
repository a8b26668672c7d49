/** LINQ query expressions. Their range variables are typed as the standard operators would type them. */
import { type Expr, UNKNOWN } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { CSharpFile } from "./csharp-file.ts";
import { operandOf, visitExpression } from "./expressions.ts";
import { currentOf, genericValue, visitType } from "./types.ts";

export function visitQuery(file: CSharpFile, query: SyntaxNode): Expr {
  const element = file.facts.locals.scope(() =>
    query.children.reduce((selected, clause) => visitClause(file, clause, selected), UNKNOWN),
  );
  return genericValue(file, "IEnumerable", element);
}

/** Returns what the query has selected so far. */
function visitClause(file: CSharpFile, clause: SyntaxNode, selected: Expr): Expr {
  const written = clause.field("type");
  const [leading, second, ...rest] = clause.children.filter((child) => child !== written);
  switch (clause.type) {
    case "from_clause":
    case "join_clause": {
      const source = visitExpression(file, second ?? operandOf(clause));
      const element = written ? visitType(file, written) : currentOf(source);
      file.bind(leading, element);
      for (const part of rest) {
        if (part.type === "join_into_clause") file.bind(part.children[0], genericValue(file, "IEnumerable", element));
        else visitExpression(file, part);
      }
      return selected;
    }
    case "let_clause":
      file.bind(leading, visitExpression(file, second));
      return selected;
    case "select_clause":
      return visitExpression(file, operandOf(clause));
    case "group_clause": {
      const element = visitExpression(file, leading);
      return genericValue(file, "IGrouping", visitExpression(file, second), element);
    }
    // The name after `into`.
    case "identifier":
      file.bind(clause, selected);
      return selected;
    default:
      visitExpression(file, clause);
      return selected;
  }
}
