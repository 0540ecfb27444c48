import { either, wordSet } from './words.js';

const YES = 'yes yeah yea yep yup yah ya ye yeh yas aye yessir affirmative bingo si claro correcto exacto adelante';
/** A yes when they stand alone or open the reply. */
const EMPHATIC = 'absolutely definitely certainly indeed exactly precisely totally sure surely vale dale';
const PRAISE = `
  correct good great fine perfect excellent wonderful fantastic awesome amazing lovely super superb splendid terrific
  brilliant fabulous marvelous marvellous beautiful cool nice neat sweet ideal grand outstanding accurate acceptable
  suitable convenient satisfactory agreeable true valid happy glad satisfied pleased delighted deal best spotless
  confirmed approved agreed accepted granted allowed perfecto bien bueno`;
const ACCEPTING = 'confirm confirming affirm approve agree accept consent proceed continue confirmo';
const SUITING = 'work works suit suits fit fits';
const DEGREE = `
  all just very really quite pretty so about completely entirely perfectly exactly absolutely totally most more than
  like a the now also indeed definitely certainly still muy`;

/** Words that can stand in a yes without adding to it. Any other word might be a correction. */
const NEUTRAL = `
  i me my we us our you your it that this those these them they there here an every everything each
  am is are was be been being do does did done have has had got get gotten getting will would should can could s
  and then well too as for to of with by on in at out up from what how much lot lots ton bunch many truly fully
  enough such way thing things stuff okay okey k kay right alright oh
  please kindly thanks thank thankyou thx cheers ta appreciate appreciated grateful help helping helpful kind
  lifesaver sir maam madam man dear friend buddy mate dude hey wow yay gosh mhm love see
  sound sounds sounded seem seems seemed look looks looking appears feel feels think believe said
  want wanted need needed needs asked asking requested request meant mind hoping hoped expected
  details detail information info instructions plan plans idea option choice order arrangement arrangements
  appointment appointments booking bookings reservation reservations visit slot spot time date day schedule message
  ticket tickets table room seat seats ride cab car payment transfer purchase transaction permission approval
  book booked reserve reserved make made making set put go going ahead let take try buy send finalize finalise
  complete finish process lock ready away immediately forward job news summary recap confirmation
  understood understand heard noted gathered found mentioned stated listed given provided
  nicely wonderfully beautifully correctly greatly exact finally again same point course
  por favor gracias muchas senor senora esta es eso asi parece todo que`;

const oneOf = (...lists: string[]): string => either(...wordSet(lists.join(' ')));

/** Every word that a yes may hold before it asks for information. */
export const YES_VOCABULARY = wordSet([YES, EMPHATIC, PRAISE, ACCEPTING, SUITING, DEGREE, NEUTRAL].join(' '));

const OPENING = `^(?:(?:okay|right|all right|well|so|mhm|wow|thanks|thank you|i see|got it|please) ){0,3}`;
const LINK = '(?:is|are|be|was|am|been|sounds?|seems?|looks?|appears|feels|esta|parece|permission|approval)';
const VERY = `(?:${oneOf(DEGREE)} ){0,3}`;

/** The ways to agree. Praise counts only where it is said of something: "that's good", not "I need a good time". */
export const ASSENTS = [
  oneOf(YES),
  `${OPENING}${VERY}${oneOf(EMPHATIC, PRAISE, ACCEPTING, SUITING)}`,
  `(?:${LINK}|(?:got|have) (?:\\w+ ){0,2}\\w+|heard|understood|everything|all|details) ${VERY}${oneOf(PRAISE, 'correctly perfectly')}`,
  `(?:${LINK}|(?:got|have) (?:\\w+ ){0,2}\\w+) ${VERY}(?:right|okay)`,
  `(?:that|it|this|time|date|day|everything|which) ${VERY}(?:(?:will|would|should|does|can) )?${VERY}${oneOf(SUITING)}`,
  `(?:i|we|please|you can|and|(?:okay|ready|like|want) to) (?:do |can |am )?${oneOf(ACCEPTING, 'confirmed')}`,
  '(?:have|got) my (?:permission|approval)',
];
