import { XMLParser, XMLValidator } from 'fast-xml-parser';

export interface Verb {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: Verb[];
  text: string;
}

type Node = Record<string, unknown>;

const ATTRIBUTES = ':@';
const TEXT = '#text';

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  ignoreDeclaration: true,
  parseTagValue: false,
});

/** The verbs of a TwiML document, or undefined for any other text. */
export function readTwiml(xml: string): Verb[] | undefined {
  if (XMLValidator.validate(xml) !== true) return undefined;
  const [root] = (parser.parse(xml) as Node[]).map(toVerb);
  return root?.name === 'Response' ? root.children : undefined;
}

function toVerb(node: Node): Verb {
  const name = Object.keys(node).find((key) => key !== ATTRIBUTES) ?? '';
  const content = node[name] as Node[];
  return {
    name,
    attributes: node[ATTRIBUTES] ?? {},
    children: content.filter((child) => !(TEXT in child)).map(toVerb),
    text: content.map((child) => child[TEXT] ?? '').join(''),
  };
}
