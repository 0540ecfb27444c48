# What models cost, in US dollars. Deskline uses this for each call's cost and for the cost ceilings.
#
# These figures come from OpenAI's model pages and from third-party reports, most of them undated.
# Recheck them against https://platform.openai.com/docs/pricing, and point DESKLINE_PRICES at your own copy.
#
# Tokens are priced per million, and `minute` per minute of audio. A cached price that is left out is the full price.
# A dated snapshot, such as gpt-6-luna-2026-10-01, takes its family's price. A model that is not listed has no cost.

gpt-realtime-2.1:
  textIn: 4
  cachedTextIn: 0.40
  textOut: 24
  audioIn: 32
  cachedAudioIn: 0.40
  audioOut: 64

gpt-realtime-2.1-mini:
  textIn: 0.60
  cachedTextIn: 0.06
  textOut: 2.40
  audioIn: 10
  cachedAudioIn: 0.30
  audioOut: 20

gpt-6-luna:
  textIn: 0.10
  cachedTextIn: 0.01
  textOut: 0.50

gpt-transcribe:
  minute: 0.0045

gpt-live-transcribe:
  minute: 0.017
