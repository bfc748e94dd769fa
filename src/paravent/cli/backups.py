"""`paravent backups`: list a campaign's backups, or restore one."""

from argparse import ArgumentParser

from paravent.cli.context import Context
from paravent.core.text.errors import Refusal
from paravent.files.names import user_path
from paravent.seats.translator import Translator
from paravent.storage import list_backups, restore_backup
from paravent.storage.problems import shell_word


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    parser.add_argument(
        "--restore", metavar="N", type=int, help=translate("go back to this backup; 1 is the newest")
    )


def main(context: Context) -> int:
    file, number, translate = context.args.file, context.args.restore, context.translate
    backups = list_backups(file)
    if not backups and not file.is_file():
        raise Refusal("There is no campaign at {file}, and no backup of one.", file=file)
    if not backups and number is not None:
        raise Refusal("{file} has no backup yet. They are made as you play.", file=file)
    if not backups:
        print(translate("{file} has no backup yet. They are made as you play.", file=file))
    elif number is None:
        for backup in backups:
            size = translate("{size} kB", size=-(-backup.size // 1000))
            print(f"{backup.number:>3}  {backup.when}  {size:>8}  {translate.render(str(backup.path))}")
        print(translate("To go back to one: paravent backups {file} --restore N", file=shell_word(file)))
    elif 1 <= number <= len(backups):
        kept = restore_backup(file, backups[number - 1], context.registry)
        print(translate("{file} is back as it was on {time}.", file=file, time=backups[number - 1].when))
        if kept:
            print(translate("The version that it replaces is kept as {copy}.", copy=kept))
    else:
        raise Refusal(
            "There is no backup {number}. Choose from 1 to {count}.", number=number, count=len(backups)
        )
    return 0
