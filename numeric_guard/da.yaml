# Danish. es.yaml explains each list.
decimal_mark: ","
traits: [bare subjects, ordinal dot, units first]

weekday: [mandag, tirsdag, onsdag, torsdag, fredag, lørdag, søndag, man., tirs, tir., ons, tors, tor., fre, lør, søn.]
ordinal: [te, ende]
of: []
to: [til, til den, til d., og, eller, til og med]
range_start: [fra, mellem]
until: [til, til kl, til kl., til klokken, indtil]
this_month: [i måneden, i denne måned, i næste måned]
day_cue: [den, d]
date_cue: [den, d, dato, fra, til, senest, inden, pr, frist]
count_cue: [kun, blot, i alt, der var, var der, der er, er der]
within: [i, for]
week: [uge, ugerne, kalenderuge]
quarter: [kvartal, kvt, halvår]
recurring: [denne, dette, sidste, næste, hver, hvert, pr, pr., per, en, et, samme, forrige]
decade_cue: []

meridiem: [am]
hour_word: [tiden]
day_part: [
  om morgenen, om formiddagen, om eftermiddagen, om aftenen, om natten, i aften, i nat, i eftermiddag, i formiddag,
  i morges, i morgen tidlig]
schedule: [i dag, i morgen, formiddag, eftermiddag, aften, hverdage, åben, åbent, åbningstid]
open: [åben, åbent, åbningstid]
clock_word: [kl, klokken, halv, kvart over, kvart i, kvarter over, kvarter i]
clock_cue: []
clock_link: []
before_hour: [over, minutter over, minutter i]
level: []

year_word: [
  år, året, årene, regnskabsår, regnskabsåret, årgang, model, sæson, sommeren, vinteren, foråret, efteråret, julen,
  primo, medio, ultimo, udgangen af, starten af, slutningen af, begyndelsen af, grundlagt, stiftet, perioden]
year_cue: [i, siden, indtil, inden, før, efter, hele]
year_link: [af, fra, til, for, og, eller, mellem, end, vs, med, mod]
quantity_cue: [
  ca, cirka, omkring, omtrent, næsten, kun, knap, godt, præcis, i alt, mere end, mindre end, mindst, højst, op til,
  koster, kostede, solgt, solgte, der er, betalt, vi har, du har, vi havde, der var, der kom, modtaget, modtog,
  oprettet, sendte, leverede, omfatter, indeholder, yderligere]
quantity: [total, totalen, saldo, saldoen, pris, prisen, antal, antallet, lager, lageret, beløb, beløbet, værdi, værdien]
copula: [er, var, er på, var på, bliver, blev, ligger på, steg til, faldt til]

id_label: [nr, nummer, varenr, ordrenr, fakturanr, kundenr, kode]
place: [lokale, sæde, plads, værelse, gate, port, hal]
step: [trin, mulighed, fase, punkt, niveau, tabel, figur, afsnit, kapitel, bilag, scenarie]
id_column: [år, uge, kvartal, måned, dag, dato, tid, periode, kode, nummer, varenr, placering, trin, faktura, ordre, sag]
year_column: [år, siden, grundlagt, stiftet, årgang, udløber, start, slut, dato, periode]

currency: [kroner, krone, øre, euro, dollar, dollars, pund]
percent: [procent, procentpoint]
unit: [
  stk, styk, enheder, kilo, gram, ton, tons, liter, meter, kilometer, grader, sekunder, minutter, timer, dage, hverdage,
  uger, måneder, år, point, gange, ud af, kvm, kvadratmeter, hektar, kalorier, watt, mdr]
counted: [
  ordrer, kunder, brugere, fakturaer, varer, rækker, personer, medarbejdere, ansatte, medlemmer, besøg, salg, køb, klik,
  svar, opkald, tilbud, børn, nye, aktive, åbne, i alt, på lager, af dem, af de, tilbage, flere, færre, pr. ordre,
  pr. kunde, pr. stk, pr. styk, pr. dag, pr. uge, pr. måned, bilag, varenumre, lån, job, leads, besøgende, deltagere,
  forskellige]
plural_ending: [er, ere]
not_plural_ending: []
not_plural: [
  er, eller, efter, under, over, der, her, bliver, viser, ligger, kommer, starter, slutter, ender, ser, giver, tegner,
  forventer, stiger, falder, udløber, gælder, åbner, lukker, holder, følger, sender, ringer, indeholder, omfatter,
  mangler, bringer, byder, lyder, peger, kræver, venter, overstiger, svarer]

scale: {
  hundrede: 2, hundred: 2, tusind: 3, tusinde: 3, million: 6, millioner: 6, milliard: 9, milliarder: 9, billion: 12,
  billioner: 12}
short_scale: {t.kr: 3, tkr: 3, tdkk: 3, mio: 6, mill: 6, mkr: 6, mdkk: 6, mia: 9}
number_link: [og]
point: [komma]
idiom: [tak]
number: {
  nul: 0, en: 1, én: 1, et: 1, ét: 1, to: 2, tre: 3, fire: 4, fem: 5, seks: 6, syv: 7, otte: 8, ni: 9, ti: 10, elleve: 11,
  tolv: 12, tretten: 13, fjorten: 14, femten: 15, seksten: 16, sytten: 17, atten: 18, nitten: 19, tyve: 20, tredive: 30,
  fyrre: 40, halvtreds: 50, tres: 60, halvfjerds: 70, firs: 80, halvfems: 90, en halv: 0.5, halvanden: 1.5,
  en kvart: 0.25}
