import type {
  RealtimeConversationItemFunctionCall,
  RealtimeResponse,
  RealtimeServerEvent,
} from 'openai/resources/realtime/realtime';
import { Speech } from './speech.js';

/** Besides the API's own endings, `unstarted`: it never began, and `lost`: the socket went first. */
export type Ending = 'completed' | 'cancelled' | 'incomplete' | 'failed' | 'unstarted' | 'lost';

/** One response of the model, gathered as it arrives. Nothing here plays or runs anything. */
export class Reply {
  /** The server's id, once it has begun. */
  id: string | undefined;
  ending: Ending | undefined;
  /** Why it did not complete. */
  detail = '';
  cancelled = false;
  readonly speeches: Speech[] = [];
  readonly itemIds = new Set<string>();
  /** Empty unless it completed: the arguments of any other response may be unfinished. */
  toolCalls: RealtimeConversationItemFunctionCall[] = [];
  /** There are more words, a sentence may be over, or it has ended. */
  onChange = (): void => {};
  private readonly waiting: (() => void)[] = [];

  /** `key` comes back in the response's metadata. One that the server starts by itself has none. */
  constructor(
    readonly kind: 'turn' | 'line',
    readonly key?: string,
  ) {}

  whenEnded(then: () => void): void {
    if (this.ending) then();
    else this.waiting.push(then);
  }

  ended(): Promise<void> {
    return new Promise((resolve) => this.whenEnded(resolve));
  }

  take(event: RealtimeServerEvent): void {
    if (event.type === 'response.output_audio.delta') {
      const speech = this.speech(event.item_id);
      speech.addAudio(event.delta);
      if (speech.seemsToPause) this.onChange();
    } else if (event.type === 'response.output_audio_transcript.delta') {
      this.speech(event.item_id).addWords(event.delta);
      this.onChange();
    } else if (event.type === 'response.output_audio_transcript.done') {
      this.speech(event.item_id).finishWords(event.transcript);
      this.onChange();
    } else if (event.type === 'response.output_item.added' && event.item.id) {
      this.itemIds.add(event.item.id);
    }
  }

  finish({ status, status_details: details, output = [] }: RealtimeResponse): void {
    for (const item of output) {
      if (!item.id) continue;
      this.itemIds.add(item.id);
      if (item.type !== 'message' || item.role !== 'assistant') continue;
      const transcripts = item.content.flatMap(({ transcript }) => transcript || []);
      if (transcripts.length > 0) this.speech(item.id).finishWords(transcripts.join(' '));
    }
    if (status === 'completed') this.toolCalls = output.filter((item) => item.type === 'function_call');
    const detail = details?.error?.code ?? details?.error?.type ?? details?.reason;
    this.end(!status || status === 'in_progress' ? 'failed' : status, detail);
  }

  end(ending: Ending, detail = ''): void {
    if (this.ending) return;
    this.ending = ending;
    this.detail = detail;
    for (const then of this.waiting.splice(0)) then();
    this.onChange();
  }

  private speech(itemId: string): Speech {
    const known = this.speeches.find((speech) => speech.itemId === itemId);
    if (known) return known;
    const speech = new Speech(itemId);
    this.speeches.push(speech);
    this.itemIds.add(itemId);
    return speech;
  }
}
