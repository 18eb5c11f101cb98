"""The networks of Wang and El-Gohary: a BiLSTM-CNN tagger and span-ranking coreference."""
