// docs/rules.md, from the rules' own files.

import type { Example, Rule } from "../src/analysis/rule.ts";
import { RULES } from "../src/analysis/rules/index.ts";

function show(example: Example): string {
  if (typeof example === "string") return example;
  return Object.entries(example)
    .map(([instance, text]) => `-- ${instance.replace(/ (\w+)$/, " ($1)")}${text && `\n${text}`}`)
    .join("\n");
}

function describeRule({ name, severity, summary, flagged, silent }: Rule): string {
  const block = (title: string, example: Example | undefined): string =>
    example === undefined ? "" : `\n${title}:\n\n\`\`\`lua\n${show(example)}\n\`\`\`\n`;
  return `## \`${name}\`\n\n*${severity}.* ${summary}\n${block("Reported", flagged[0]?.[0])}${block("Not reported", silent[0])}`;
}

export const RULES_PAGE = `# Rules

The [checker](analysis.md) reports what it finds as \`PATH:LINE: severity: message [rule]\`, worst first.

| Severity | Means |
|---|---|
| error | The line throws or hangs when it runs. |
| warning | It is very likely wrong. |
| note | It is deprecated. |

- A value whose type isn't known is silent, and there are no findings about style.
- \`-- nikmcp: allow RULE\`, after the code or on the line above it, silences a rule there. Several rules go between commas.
- Installed packages (\`_Index\`, \`.pesde\`, \`node_modules\`) are read for what they export. They get findings only when the path that is asked about lies inside them.
- A script that doesn't parse gets one finding, of \`syntax\`. One that is past a [limit](analysis.md#limits) gets one of \`not-checked\`.

Each rule is shown with the worst severity that it gives. An example with no path is a Script in ServerScriptService.

${RULES.map(describeRule).join("\n")}`;
