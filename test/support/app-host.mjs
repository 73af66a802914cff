/* global document, window -- This file is bundled, and runs in the browser. */
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

/** What the Apps specification allows a resource that declares no domain. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** Shows an App as a host would, in the strictest sandbox: no forms, storage or pop-ups. */
window.showApp = async ({ html, input, result, hostContext }) => {
  const frame = document.createElement('iframe');
  frame.sandbox = 'allow-scripts';
  frame.style = 'width: 40rem; height: 40rem; border: 0';
  document.body.replaceChildren(frame);

  const capabilities = { serverTools: {}, updateModelContext: { text: {} } };
  const bridge = new AppBridge(null, { name: 'test', version: '1' }, capabilities, { hostContext });
  bridge.oncalltool = (request) => window.callTool(request);
  bridge.onupdatemodelcontext = async ({ content }) => {
    window.toldModel = content[0].text;
    return {};
  };
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  window.bridge = bridge;
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  frame.srcdoc = html.replace('<head>', `<head>${policy}`);
};
