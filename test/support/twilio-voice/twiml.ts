import { XMLParser, XMLValidator } from 'fast-xml-parser';

export interface Element {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: Element[];
  text: string;
}

const ANY = /^/;
const WEB_URL = /^https?:\/\/\S+$/;
/** Twilio takes only `wss`. Plain `ws` is let through for a server on this machine. */
const SOCKET_URL = /^(wss:\/\/[^\s?]+|ws:\/\/(127\.0\.0\.1|localhost|\[::1\])[^\s?]*)$/;
const NUMBER = /^\d+$/;
const BOOLEAN = /^(true|false)$/;
const INPUT = /^(none|dtmf|speech|any|true|false)$/;
const PHONE = /^\+\d{7,15}$/;

interface Rule {
  attributes?: Record<string, RegExp>;
  required?: string[];
  children?: string[];
  text?: RegExp;
}

const GRAMMAR: Record<string, Rule> = {
  Response: { children: ['Say', 'Pause', 'Connect', 'Dial', 'Gather', 'Record', 'Redirect', 'Hangup', 'Reject'] },
  Say: { attributes: { voice: ANY, language: ANY }, text: /^\P{Cc}{1,4096}$/u },
  Pause: { attributes: { length: NUMBER } },
  Connect: { attributes: { action: WEB_URL }, children: ['Stream', 'ConversationRelay'] },
  Stream: { attributes: { url: SOCKET_URL }, required: ['url'], children: ['Parameter'] },
  ConversationRelay: {
    attributes: {
      url: SOCKET_URL,
      hints: ANY,
      interruptible: INPUT,
      reportInputDuringAgentSpeech: INPUT,
      preemptible: BOOLEAN,
      dtmfDetection: BOOLEAN,
      partialPrompts: BOOLEAN,
      events: /^((speaker-events|tokens-played) ?)+$/,
    },
    required: ['url'],
    children: ['Parameter'],
  },
  Parameter: { attributes: { name: ANY, value: ANY }, required: ['name', 'value'] },
  Dial: {
    attributes: { action: WEB_URL, timeout: /^([5-9]|[1-9]\d|[1-5]\d\d|600)$/, callerId: PHONE },
    children: ['Number'],
  },
  Number: { attributes: { url: WEB_URL }, text: PHONE },
  Gather: {
    attributes: { action: WEB_URL, input: /^dtmf$/, numDigits: NUMBER, timeout: NUMBER },
    children: ['Say', 'Pause'],
  },
  Record: {
    attributes: {
      action: WEB_URL,
      recordingStatusCallback: WEB_URL,
      maxLength: NUMBER,
      timeout: NUMBER,
      finishOnKey: /^[\d#*]+$/,
    },
  },
  Redirect: { text: WEB_URL },
  Hangup: {},
  Reject: { attributes: { reason: /^(busy|rejected)$/ } },
};

type Node = Record<string, unknown>;

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  ignoreDeclaration: true,
  parseTagValue: false,
});

/** The verbs of a document. Throws on whatever this stand-in could not follow as Twilio would. */
export function parseTwiml(xml: string): Element[] {
  const valid = XMLValidator.validate(xml);
  if (valid !== true) throw new Error(`TwiML is not XML (${valid.err.msg}): ${xml}`);
  const [root, ...more] = (parser.parse(xml) as Node[]).map(toElement);
  if (root?.name !== 'Response' || more.length > 0) throw new Error(`TwiML needs one <Response>: ${xml}`);
  check(root);
  return root.children;
}

function toElement(node: Node): Element {
  const name = Object.keys(node).find((key) => key !== ':@') ?? '';
  const content = node[name] as Node[];
  return {
    name,
    attributes: (node[':@'] ?? {}) as Element['attributes'],
    children: content.filter((child) => !('#text' in child)).map(toElement),
    text: content.map((child) => child['#text'] ?? '').join(''),
  };
}

function check({ name, attributes, children, text }: Element): void {
  const rule = GRAMMAR[name] ?? {};
  const demand = (holds: unknown, fault: string): void => {
    if (!holds) throw new Error(`<${name}> ${fault}`);
  };
  for (const [key, value = ''] of Object.entries(attributes)) {
    demand(rule.attributes?.[key]?.test(value), `can't take ${key}="${value}"`);
  }
  for (const key of rule.required ?? []) demand(attributes[key], `needs ${key}`);
  demand((rule.text ?? /^$/).test(text), `can't hold the text "${text}"`);
  if (name === 'Connect') demand(children.length === 1, 'needs one noun');
  if (name === 'Dial') demand(children.length >= 1 && children.length <= 10, 'needs one to ten numbers');
  if (name === 'Parameter') demand(`${attributes.name}${attributes.value}`.length < 500, 'is too long');
  for (const child of children) {
    demand(rule.children?.includes(child.name), `can't hold <${child.name}>`);
    check(child);
  }
}
