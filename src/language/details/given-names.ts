import { wordSet } from './tokens.js';

/** Only a hint, for cues that often introduce something else ("I'm ...", "it's ..."). No name needs to be listed. */
export const GIVEN_NAMES = wordSet(`
  aaron adam ahmed aisha alan alex alexander ali alice alicia amanda amber amir amy ana andre andrea andrew andy
  angela ann anna anne anthony antonio april ashley ava barbara ben benjamin beth betty bill bob brandon brenda
  brian bruce carl carla carlos carmen carol caroline catherine charles charlie charlotte chloe chris christina
  christine christopher cindy claire craig cynthia dan dana daniel danielle danny dave david dawn debbie deborah
  denise dennis derek diana diane diego donald donna doug dylan ed eddie edward elena elizabeth ella ellen emily
  emma eric erica erin ethan eva faith fatima frank fred gabriel gary george gina gloria grace greg hannah harry
  hassan heather helen henry holly hope ian isaac isabel isabella ivan jack jackie jacob jake james jamie jan jane
  janet jason javier jay jean jeff jen jennifer jenny jeremy jerry jesse jessica jill jim jimmy joan joe john jon
  jonathan jordan jorge jose joseph josh joshua joy joyce juan judy julia julie june justin karen kate katherine
  kathy katie keith kelly ken kevin kim kyle larry laura lauren leah lee leo liam lily linda lisa liz lucas lucy
  luis luke marcus margaret maria marie mario mark martha martin mary matt matthew max may maya megan mei melissa
  mia michael michelle miguel mike mohammed molly monica muhammad nancy natalie nathan nick nicole nina noah nora
  olivia omar oscar owen pam pat patricia patrick paul paula pedro pete peter phil priya rachel raj ray rebecca rich
  richard rick rita rob robert robin roger ron rosa rose ruth ryan sally sam samantha samuel sandra sara sarah scott
  sean sharon sofia sophia sophie stephanie stephen steve steven sue susan tara ted teresa thomas tim tina todd tom
  tony tracy tyler vanessa victor victoria walter wei wendy will william zach zoe
`);
