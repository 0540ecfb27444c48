import { wordSet } from './tokens.js';

/** Words that hold a sentence together. */
export const GRAMMAR = wordSet(`
  a an the and or but so if as at by for from in into of off on onto out over to up with without about after before
  because since than then though until while when where what why who whom whose which how i i'm im i'd i'll i've me
  my mine myself we we're we'd we've us our you you're you'll you've your yours he he's him his she she's her hers
  it it's its it'll they they're them their this that that's thats that'll that'd these those there there's here
  here's what's who's where's how's let's is isn't am are aren't was wasn't were be been being do does did don't
  dont doesn't didn't have has had haven't can can't cannot could couldn't would wouldn't should shouldn't won't
  must might not no nope nah yes yeah yep yup yea ok okay alright oh well sure please thanks thank sorry hi hello
  hey bye goodbye just also too very really actually again any some all both each every either neither other another
  same only like now under
`);

/** Words that end a name, and that never begin one. */
export const NOT_NAMES = new Set([
  ...GRAMMAR,
  ...wordSet(`
    name names name's surname first last middle full spelled spelt spell spelling speaking calling called call
    looking trying wondering hoping going gonna wanna having getting booking asking checking phoning ringing need
    needs needed want wants wanted think thought know mean meant said say tell told give get got make let go come
    take put use repeat hear help hold hang wait stop start change cancel reschedule move schedule confirm speak
    talk leave ask forget prefer rather skip remember understand pardon excuse huh nevermind never nothing nobody
    none someone somebody something anyone anybody anything everyone everything whatever maybe perhaps probably
    already still always anyway instead later earlier today tomorrow tonight yesterday monday tuesday wednesday
    thursday friday saturday sunday january february september october november december morning afternoon evening
    noon next week weekend month year minute minutes moment second sec o'clock pm zero one two three four five six
    seven eight nine ten eleven twelve twenty thirty forty fifty hundred appointment appointments cleaning
    consultation filling whitening haircut checkup check-up message number phone email address birthday dob thing birth date
    born insurance emergency urgent operator receptionist representative human agent dentist plumber stylist office
    tooth teeth hurts question problem correct incorrect wrong right fine great perfect exactly absolutely
    definitely certainly course regarding concerning available interested unavailable private hyphen hyphenated
    apostrophe letter letters sounds works uh-huh mm-hmm uh-uh dot ma'am account record file info information
    spanish transfer voicemail gmail yahoo hotmail underscore third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth
    awesome excellent wonderful fantastic lovely amazing terrific brilliant confirmed proceed continue finally
    perfectly frankly unfortunately basically honestly currently possibly preferably whats wheres theres cant wont
    doesnt didnt isnt ive id reserve reservation search describe explain suggest recommend agree approved understood
    anytime sometime somewhere anywhere however otherwise whenever whichever whoever thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
  `),
]);

/** Everyday words that may also be names. They count as one only where a name is plainly expected. */
export const EVERYDAY = wordSet(`
  able afraid ago ahead almost alone along angry annoyed around away awful back bad bank bathroom basement best
  better big bill bit black blocked blue book bother broke broken brother brown building business busy came car card
  care case certain check child children clean clear clinic close cold color coming company cool cost crazy crown
  current customer cut dad daughter day days dead dear dental different difficult doctor done door down drain due
  early easy else end enough even ever expensive fact fair family far fast father feel few find fire fix flexible
  floor free friend front fun gas glad gone good green guess guy hair half hall happy hard head heat heater high
  home hope hot hour hours house hurt husband idea ill important impossible inside issue job keep kid kind kitchen
  late leak least left less life light line little live local long look lost lot love low lunch mad mail main man
  manager many march mark matter may mind miss mom money more most mother much near nearly nervous new nice night
  normal often old once open outside overdue own pain park part partner pass past patient pay people person pipe
  place plan point possible power pregnant pretty price quick quite rain read ready real reason rest ridiculous room
  run safe saw see seen send serious service set short shower sick side silly simple sink sister slow small son soon
  sore sort staff stuck stupid such super sweet swollen terrible test thing things through time times tired toilet
  top totally town trim trouble true try turn unable unsure upset usual visit wall warranty water way weird wet
  white whole wife will wish woman word work worse worst write wrote yet young april june july august sale seem show
  till fee fill feels gum gums add bring buy choose pick plus salon dentistry location city rating average details
  contact spot slot opening earliest latest soonest sooner quarter midday
`);

export function isEveryday(word: string): boolean {
  return NOT_NAMES.has(word) || EVERYDAY.has(word);
}
