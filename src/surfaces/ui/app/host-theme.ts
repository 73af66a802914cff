import {
  applyDocumentTheme,
  applyHostStyleVariables,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps';

/** A host's web fonts are left out, since loading them would need the network. */
export function followTheme({ theme, styles }: McpUiHostContext): void {
  if (theme) {
    applyDocumentTheme(theme);
  }
  if (styles?.variables) {
    applyHostStyleVariables(styles.variables);
  }
}
