"""Closed lists of English that the fact matcher needs. A space parts entries; a slash joins forms of one entry."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _first_forms(text: str) -> dict[str, str]:
    return {form: entry.split("/")[0] for entry in text.split() for form in entry.split("/")}


NEGATIONS = _words("no not never without none neither nor nobody nothing cannot unable zero")
STOP_WORDS = NEGATIONS | _words("""
    a an the this that these those some any each every all both other another such own same much many several few
    i me my we us our you your he him his she her it its they them their who whom whose which what there here one
    am is are was were be been being has have had having do does did will would shall should can could may might must
    of in on at to for from by with as into onto about over under between among through during before after since
    until across around within per via up out off upon against and or but so if than then because while when where how
    why although though also just only very too now still already even ever yet
""")
TITLES = _words("""
    mr mrs ms miss dr prof professor sir dame lord lady president minister senator judge detective officer inspector
    sergeant captain mayor governor chancellor doctor nurse engineer manager director architect analyst lead founder
    chief head developer consultant coach chef victim suspect ceo cto cio cfo coo vp sre
""")
# Capitalised only because they open a sentence.
OPENERS = _words("""
    yesterday today later earlier last next meanwhile however once soon eventually finally afterwards instead thanks
    furthermore moreover additionally despite like unlike together overall client customer retailer insurer
""")
LEGAL_FORMS = _words("inc ltd llc llp plc gmbh ag bv nv sa corp corporation co company limited group holdings")
# Parts of a name that cannot stand for the whole of it.
COMMON_NAME_PARTS = _words("""
    bank hospital university college school council city county street road park centre center institute trust
    airlines airways insurance energy health healthcare logistics systems services solutions technologies software
    bay river lake port station airport department ministry agency office national international general global royal
    united states kingdom republic cloud server platform engine team project st saint san santa los las de van von
    retail foods motors media labs financial capital partners mutual police mr mrs ms dr apache microsoft google amazon
""")
# Words that make one place's name into another's: York and New York, Ireland and Northern Ireland.
PLACE_PREFIXES = _words("new north south east west northern southern eastern western upper lower")
# Words that say little by themselves, so that a summary may drop them.
LIGHT_WORDS = _words("""
    system process team platform tool service solution project approach method issue problem thing way time company
    people person use make get take give go come say tell new old large big small major total name call locate base
""")

IRREGULAR_FORMS = _first_forms("""
    arise/arose/arisen beat/beaten become/became begin/began/begun bend/bent bite/bitten bleed/bled blow/blew/blown
    break/broke/broken bring/brought build/built burn/burnt buy/bought catch/caught choose/chose/chosen come/came
    deal/dealt dig/dug draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed
    feel/felt fight/fought find/found flee/fled fly/flew/flown forbid/forbade/forbidden forget/forgot/forgotten
    freeze/froze/frozen get/got/gotten give/gave/given go/went/gone grow/grew/grown hang/hung hear/heard
    hide/hid/hidden hold/held keep/kept know/knew/known lay/laid lead/led learn/learnt leave/left lend/lent
    lose/lost/loss/losses make/made mean/meant meet/met mislead/misled overcome/overcame override/overrode/overridden
    overrun/overran overwrite/overwrote/overwritten pay/paid/payment/payments rebuild/rebuilt rewrite/rewrote/rewritten
    ride/rode/ridden ring/rang/rung rise/rose/risen run/ran say/said see/saw/seen seek/sought sell/sold/sale/sales
    send/sent shake/shook/shaken shoot/shot/gunshot/gunshots show/shown shrink/shrank/shrunk sing/sang/sung
    sink/sank/sunk sit/sat sleep/slept speak/spoke/spoken speed/sped spend/spent spin/spun stand/stood stick/stuck
    steal/stole/stolen/theft/thefts strike/struck swim/swam take/took/taken teach/taught tear/tore/torn tell/told
    think/thought throw/threw/thrown undergo/underwent/undergone understand/understood wake/woke/woken wear/wore/worn
    win/won withdraw/withdrew/withdrawn write/wrote/written child/children man/men woman/women people/person
    knife/knives wife/wives life/lives thief/thieves shelf/shelves foot/feet tooth/teeth mouse/mice index/indices
    analyse/analysis/analyses die/died/dying/dead/death/deaths fail/failure/failures strangle/strangulation
    rob/robbery/robberies burgle/burglary expire/expiry recover/recovery deliver/delivery discover/discovery
    decide/decision explode/explosion collide/collision expand/expansion convert/conversion grow/growth
    injure/injury/injuries marry/marriage bribe/bribery forge/forgery jealous/jealousy maintain/maintenance
    retain/retention acquire/acquisition resolve/resolution comply/compliance automate/automatic/automatically
""")
# Words that a summary freely puts for one another.
SYNONYMS = _first_forms("""
    reduce/reduction/cut/lower/decrease/drop/fall/shrink/slash/decline/fewer/less/shorten/shorter
    increase/raise/rise/grow/boost/higher/climb/jump faster/quicker/sooner slow/slower/sluggish
    outage/downtime migrate/move buy/purchase/acquire begin/start/launch fix/repair/mend cost/expense/spend
    customer/client employee/staff/worker error/mistake old/legacy/outdated/ageing/aging/obsolete
    fire/blaze gun/firearm/pistol/handgun/revolver car/vehicle doctor/physician lawyer/attorney/solicitor
    year/yearly/annual/annually month/monthly week/weekly day/daily night/nightly/overnight
    configure/config database/db application/app repository/repo certificate/cert shortage/lack/shortfall
    fear/afraid admit/confess
""")
OPPOSITES = """
    increase/reduce faster/slower more/less better/worse win/lose gain/lose profit/lose succeed/fail pass/fail
    accept/reject approve/reject enable/disable add/remove open/close buy/sell manual/automate public/private
    internal/external import/export convict/acquit upgrade/downgrade longer/shorter high/low early/late
"""
# Other names for one place or product, with `_` for a space.
ALIASES = _first_forms("""
    us/usa/united_states/united_states_of_america/america/american uk/united_kingdom/britain/great_britain/british
    netherlands/holland/dutch germany/german france/french spain/spanish italy/italian china/chinese japan/japanese
    india/indian canada/canadian australia/australian brazil/brazilian sweden/swedish denmark/danish norway/norwegian
    finland/finnish poland/polish ireland/irish scotland/scottish wales/welsh england
    switzerland/swiss portugal/portuguese
    belgium/belgian austria/austrian mexico/mexican kenya/kenyan nigeria/nigerian russia/russian europe/european
    new_york/new_york_city/nyc mumbai/bombay bengaluru/bangalore chennai/madras kolkata/calcutta kyiv/kiev
    kubernetes/k8s postgresql/postgres mongodb/mongo javascript/js go/golang node.js/nodejs/node
""")
