# Numbers, emails and known contacts only: the fastest policy, and the one least likely to touch a product's name.
extends: default
tagger: false
recognizers: [email, dictated, card, nit, document, phone, contact, dotted_cedula, long_number]
