import argparse

from . import GALLERY

parser = argparse.ArgumentParser(description="List the gallery's kNNs, or write one to a new file.")
parser.add_argument("name", nargs="?", choices=GALLERY, metavar="NAME")
parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard output")

if __name__ == "__main__":
    arguments = parser.parse_args()
    text = GALLERY[arguments.name].source if arguments.name else "\n".join(GALLERY) + "\n"
    if not arguments.file:
        print(text, end="")
    else:
        try:
            with open(arguments.file, "x", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            parser.error(f"{arguments.file}: {error.strerror}")
