import { wordSet } from './words.js';

/** Words that are a yes by themselves. */
export const YES_WORDS = wordSet(`
  yes yeah yea yep yup yah ya ye yeh yes aye affirmative absolutely definitely certainly indeed exactly precisely
  correct confirm confirmed confirming affirm approve approved agree agreed accept accepted granted proceed
  continue sure surely totally bingo si claro correcto exacto perfecto vale dale adelante confirmo`);

/** Words of approval: a yes too, as in "that sounds lovely". */
export const PRAISE_WORDS = wordSet(`
  good great fine perfect perfectly excellent wonderful fantastic awesome amazing lovely super superb splendid
  terrific brilliant fabulous marvelous marvellous beautiful cool nice neat sweet ideal grand outstanding
  accurate acceptable suitable convenient satisfactory agreeable alright true valid happy glad satisfied pleased
  delighted works work suits suit fits correctly deal best bien bueno`);

/** Words that also just open a sentence or show that one is listening. */
export const WEAK_WORDS = wordSet('okay right okey k kay');

/** Words that can stand in a yes without adding to it or changing it. Any other word might be a correction. */
export const NEUTRAL_WORDS = wordSet(`
  i me my we us our you your it that this those these them they there here the a an all every everything each both
  am is are was be been being do does did done have has had got get gotten getting will would should can shall s
  and so then now well also too as for to of with by on in at out up from about what how like just very really quite
  pretty much most more lot lots ton bunch many truly completely entirely fully enough such way thing things stuff
  please kindly thanks thank thankyou thx cheers appreciate appreciated grateful help helping helpful kind
  sir maam madam man dear friend buddy mate dude hey wow yay gosh mhm love
  sound sounds sounded sounding seem seems seemed look looks looking appears feel feels think believe say said
  want wanted need needed needs wish asked asking requested request meant mean mind hoping hoped expected
  details detail information info instructions plan plans idea option choice order arrangement arrangements
  appointment appointments booking bookings reservation reservations visit slot spot time date schedule message
  ticket tickets table room seat seats ride cab car payment transfer purchase transaction
  book booked reserve reserved make made making set put go going ahead let take try buy send finalize finalise
  complete finish process fix lock ready away immediately forward job news
  understood understand heard noted gathered found mentioned stated listed given provided read
  nicely wonderfully beautifully greatly exact finally again still same point course
  por favor gracias muchas senor senora esta es eso asi muy me parece todo que`);
